"""Installs the C library and builds programs against it, as an application would."""

import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TESTS = ROOT / "tests" / "c"
CASES = [*sorted(ROOT.glob("tests/cases/*.txt")), ROOT / "tests" / "fixtures" / "contents.txt"]
CMAKE = Path(sys.executable).with_name("cmake")
COMPILERS = {
    ".c": [*shlex.split(os.environ.get("CC", "cc")), "-std=c99"],
    ".cpp": [*shlex.split(os.environ.get("CXX", "c++")), "-std=c++17"],
}
STRICT = ["-Wall", "-Wextra", "-Werror", "-pedantic", "-pthread"]
SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def attempt(*command, stdin="", **variables):
    env = os.environ | {"ASAN_OPTIONS": "detect_leaks=1"} | variables
    return subprocess.run(list(map(str, command)), input=stdin, env=env, capture_output=True, text=True, timeout=900)


def run(*command, **options):
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(folder):
    """Stages an install and moves it, so that any path fixed in its files leads nowhere."""
    run("make", "-C", ROOT, "install", f"DESTDIR={folder / 'stage'}", f"PREFIX={folder / 'planned'}")
    assert not (folder / "planned").exists()
    return (folder / "stage" / (folder / "planned").relative_to("/")).rename(folder / "prefix")


def pkg_config(prefix, *options):
    return shlex.split(run("pkg-config", *options, "shutthebox", PKG_CONFIG_LIBDIR=str(prefix / "lib" / "pkgconfig")))


def executable(folder, name, library):
    return folder / f"{name.replace('.', '_')}-{library}"


def build_with_pkg_config(prefix, sources, folder, flags):
    static = pkg_config(prefix, "--static", "--libs")
    libraries = {
        # Given both, a linker takes the shared library unless the archive is named.
        "static": [prefix / "lib" / "libshutthebox.a" if flag == "-lshutthebox" else flag for flag in static],
        "shared": [*pkg_config(prefix, "--libs"), f"-Wl,-rpath,{prefix / 'lib'}"],
    }

    def build(source):
        compiler, compiled = [*COMPILERS[source.suffix], *STRICT, *flags], folder / f"{source.name}.o"
        run(*compiler, *pkg_config(prefix, "--cflags"), f"-I{TESTS}", "-c", source, "-o", compiled)
        for library, linking in libraries.items():
            run(*compiler, compiled, *linking, "-o", executable(folder, source.name, library))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(build, sources))


def configure(folder, **settings):
    return attempt(CMAKE, "-S", TESTS, "-B", folder, *(f"-D{name}={value}" for name, value in settings.items()))


def build_with_cmake(sources, folder, **settings):
    configured = configure(folder, SOURCES=";".join(map(str, sources)), **settings)
    assert configured.returncode == 0, configured.stdout + configured.stderr
    run(CMAKE, "--build", folder, "--parallel", os.cpu_count())
