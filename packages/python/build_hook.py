"""Puts the loadables in the wheel, compiling them with make unless they are given.

HEXBOARD_LOADABLES names a folder of loadables that are already built, and HEXBOARD_WHEEL_PLATFORM
the wheel's platform tag if they were cross-compiled.
"""

import os
import re
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.wheel import WheelBuilderConfig

PACKAGED_FILE = re.compile(r"hexboard(_import)?\.(so|dylib|dll)|THIRD-PARTY\.txt")


class LoadablesHook(BuildHookInterface[WheelBuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        folder = Path(os.environ.get("HEXBOARD_LOADABLES") or self.compile())
        # In a folder of their own, so that Python does not mistake them for modules.
        for path in folder.iterdir():
            if PACKAGED_FILE.fullmatch(path.name):
                build_data["force_include"][str(path)] = f"hexboard/lib/{path.name}"

        # They use nothing of Python's, so one wheel serves every version of it.
        platform = os.environ.get("HEXBOARD_WHEEL_PLATFORM") or sysconfig.get_platform()
        build_data["tag"] = "py3-none-" + re.sub(r"[-.]", "_", platform)
        build_data["pure_python"] = False

    def compile(self) -> Path:
        command = ["make", "all", "BUILD=build/python", "ONE_UNIT=yes", "WITH_IMPORT=yes"]
        subprocess.run(command, cwd=self.root, check=True)
        return Path(self.root, "build", "python")
