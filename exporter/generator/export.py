"""`plainpress model export`: exports a checkpoint as an ONNX bundle, and keeps it only if it matches torch."""

import logging
import os
from dataclasses import asdict, replace
from pathlib import Path

from plainpress.exporter.generator.checkpoint import Checkpoint, check_replaceable, replacing
from plainpress.exporter.generator.graphs import write_graphs
from plainpress.exporter.generator.verification import Agreement, verify
from plainpress.tasks.engines.generate.generator import Generator
from plainpress.tasks.models.folders import read_manifest, write_manifest
from plainpress.tasks.settings import Device

log = logging.getLogger(__name__)


def export(folder: Path, out: Path, precision: str, device: Device, *, careful: bool = False) -> Agreement:
    check_replaceable(out, "generator")
    checkpoint = Checkpoint.load(folder)
    checkpoint = replace(checkpoint, config=replace(checkpoint.config, is_careful=careful))
    with replacing(out, "generator") as bundle:
        log.info("Writing the graphs in %s", precision)
        write_graphs(checkpoint, precision, bundle)
        origin = os.path.relpath(folder.resolve(), out.resolve())
        manifest = checkpoint.write_manifest(bundle, "generator", precision=precision, checkpoint=origin)
        log.info("Comparing them with torch")
        agreement = verify(Generator(bundle, device), checkpoint, precision)
        write_manifest(bundle, manifest | {"scores": manifest["scores"] | {"export": asdict(agreement)}})
    return agreement


def verify_bundle(bundle: Path, folder: Path | None, device: Device) -> Agreement:
    manifest = read_manifest(bundle, "generator")
    checkpoint = Checkpoint.load(folder or bundle / manifest["checkpoint"])
    return verify(Generator(bundle, device), checkpoint, manifest["precision"])
