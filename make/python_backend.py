"""The PEP 517 build backend of the Python package.

It uses only the standard library, so pip has nothing to download. The hooks run in the root of the
source tree, and make reads CC, CFLAGS and BUILD from the environment.
"""

import base64
import hashlib
import io
import os
import re
import subprocess
import sysconfig
import tarfile
import tomllib
import zipfile
from pathlib import Path

PACKAGE_DIRECTORY = Path("src/python/nqueens")
SDIST_PATHS = ("Makefile", "README.md", "make", "pyproject.toml", "scripts", "src")

PROJECT = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
VERSION = re.findall(r'#define NQ_VERSION "(.*)"', Path("src/nqueens.h").read_text("utf-8"))[0]
RELEASE_NAME = f"{PROJECT['name']}-{VERSION}"
METADATA = f"""Metadata-Version: 2.2
Name: {PROJECT["name"]}
Version: {VERSION}
Summary: {PROJECT["description"]}
Requires-Python: {PROJECT["requires-python"]}
""".encode()


def build_library() -> Path:
    library = Path(os.environ.get("BUILD", "build"), f"libnqueens.so.{VERSION}")
    if subprocess.run(["scripts/build", library], check=False).returncode:
        raise SystemExit(f"cannot build {library}; see the messages of make above")
    return library


def format_record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None
) -> str:
    # ctypes loads the library, so the wheel is specific to the platform but not to the interpreter.
    tag = "py3-none-" + re.sub(r"\W", "_", sysconfig.get_platform())
    info_directory = f"{RELEASE_NAME}.dist-info"
    sources = sorted(path for path in PACKAGE_DIRECTORY.iterdir() if path.is_file())
    files = {f"nqueens/{path.name}": path.read_bytes() for path in sources}
    files["nqueens/libnqueens.so"] = build_library().read_bytes()
    files[f"{info_directory}/METADATA"] = METADATA
    files[f"{info_directory}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: nqueens\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    record = "".join(format_record_line(name, content) for name, content in files.items())
    files[f"{info_directory}/RECORD"] = f"{record}{info_directory}/RECORD,,\n".encode()

    wheel_name = f"{RELEASE_NAME}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel_name), "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
    return wheel_name


def exclude_bytecode(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
    return None if member.name.endswith("__pycache__") else member


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    sdist_name = f"{RELEASE_NAME}.tar.gz"
    with tarfile.open(Path(sdist_directory, sdist_name), "w:gz") as sdist:
        for path in SDIST_PATHS:
            sdist.add(path, f"{RELEASE_NAME}/{path}", filter=exclude_bytecode)
        member = tarfile.TarInfo(f"{RELEASE_NAME}/PKG-INFO")
        member.size = len(METADATA)
        sdist.addfile(member, io.BytesIO(METADATA))
    return sdist_name
