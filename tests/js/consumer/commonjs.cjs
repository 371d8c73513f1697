const stb = require("shutthebox");

Promise.all([import("./answers.js"), import("./figures.js")]).then(([{ answers }, figures]) => {
  console.log(answers(stb, figures.default));
});
