"""Tests `zkiln kzg` against Ethereum's own library, on seeded random blobs.

Start it in the build folder.
"""

import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

import ckzg

from toy_setup import DOMAIN, VALUES, R, setup_text

VECTORS = Path(os.environ.get("ZKILN_VECTORS") or "../shared/vectors")
MAINNET = VECTORS / "eth-kzg" / "trusted_setup.txt"


def zkiln(setup: Path, blob: bytes, *words: str) -> list[bytes]:
    command = ["./zkiln", "kzg", *words, "--setup", str(setup), "-"]
    output = subprocess.run(command, input=blob, stdout=subprocess.PIPE, check=True).stdout
    return [bytes.fromhex(word.removeprefix("0x")) for word in output.decode().split()]


def encode(value: int) -> bytes:
    return value.to_bytes(32, "big")


class AgreesWithCkzg(unittest.TestCase):
    def check_setup(self, path: Path, seed: int) -> None:
        """One blob is opened outside the domain, and another inside it."""
        setup = ckzg.load_trusted_setup(str(path), 0)
        source = random.Random(seed)
        for point in (source.randrange(R), source.choice(DOMAIN)):
            blob = b"".join(encode(source.randrange(R)) for _ in range(VALUES))
            (commitment,) = zkiln(path, blob, "commit")
            proof, value = zkiln(path, blob, "prove", "--at", str(point))
            z = encode(point)
            wrong = encode((int.from_bytes(value, "big") + 1) % R)

            self.assertEqual(commitment, ckzg.blob_to_kzg_commitment(blob, setup))
            self.assertEqual((proof, value), ckzg.compute_kzg_proof(blob, z, setup))
            self.assertTrue(ckzg.verify_kzg_proof(commitment, z, value, proof, setup))
            self.assertFalse(ckzg.verify_kzg_proof(commitment, z, wrong, proof, setup))

    def test_setup_of_a_known_secret(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "setup.txt"
            path.write_text(setup_text())
            self.check_setup(path, seed=1)

    @unittest.skipUnless(MAINNET.exists(), "ZKILN_VECTORS does not have Ethereum's setup")
    def test_mainnet_setup(self) -> None:
        self.check_setup(MAINNET, seed=2)


if __name__ == "__main__":
    unittest.main()
