"""Writes zips. The same files give the same bytes, since the entries have no dates."""

import stat
import zipfile
from pathlib import Path, PurePath


def write_zip(target: Path, folder: str, files: dict[str, bytes | PurePath]) -> None:
    """A path in place of a file's contents makes a symbolic link."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(target.name + ".tmp")
    with zipfile.ZipFile(draft, "w") as archive:
        for name, contents in sorted(files.items()):
            entry = zipfile.ZipInfo(f"{folder}/{name}")
            if isinstance(contents, PurePath):
                entry.external_attr = (stat.S_IFLNK | 0o777) << 16
                archive.writestr(entry, str(contents))
            else:
                entry.external_attr = (stat.S_IFREG | 0o644) << 16
                archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    draft.replace(target)
