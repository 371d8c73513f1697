//! The methods by which a class is written and read as plain data.

/// `$value` is the core's value in `$this`, and `$code` is the error for data that is not one.
macro_rules! plain_data {
    ($Class:ty, $Core:ty, $code:ident, |$this:ident| $value:expr) => {
        #[pymethods]
        impl $Class {
            /// Its one form as JSON text, which every language and every later release reads.
            fn to_json(&self) -> String {
                let $this = self;
                shutthebox::to_data(&$value)
            }

            /// Reads and checks what `to_json` or `to_data` wrote: JSON text, or a dict.
            #[classmethod]
            fn from_json(_class: &Bound<'_, pyo3::types::PyType>, text: &Any<'_>) -> Result<Self> {
                Ok(<$Core>::from_json(&read::json(text, shutthebox::ErrorCode::$code)?)?.into())
            }

            fn _to_data<'py>(&self, py: Python<'py>) -> Result<Any<'py>> {
                let $this = self;
                Ok(pythonize::pythonize(py, &$value)?)
            }
        }
    };
    // A value that is a field of some result. The core wrote its data, so that needs no detour through text.
    (field $Class:ident, $Core:ty, $code:ident) => {
        $crate::data::plain_data!($Class, $Core, $code, |this| this.0);

        impl From<$Core> for $Class {
            fn from(value: $Core) -> Self {
                Self(value)
            }
        }

        #[pymethods]
        impl $Class {
            #[staticmethod]
            fn _from_data(data: &Any<'_>) -> Result<Self> {
                Ok(Self(pythonize::depythonize(data)?))
            }
        }
    };
}
pub(crate) use plain_data;
