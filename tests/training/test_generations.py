import numpy as np
import pytest
from typer.testing import CliRunner

from shashki import Variant
from shashki.cli import build_app
from shashki.engine.weights import read_network
from shashki.engine.workspace import Workspace
from shashki.training.duel import duel
from shashki.training.generations import train
from shashki.training.model import first_weights, quantised
from shashki.training.plans import Generation

PLAN = [Generation(2, 20, 2, 2, 0.7), Generation(2, 20, 3, 2, 0.7)]


def run(folder, seed=1, report=lambda _: None, threads=1):
    return train(Variant.ENGLISH, folder, PLAN, seed=seed, piece_samples=1000, threads=threads, report=report)


def player(weights):
    workspace = Workspace(1, 1 << 14)
    workspace.use_network(quantised(weights), Variant.RUSSIAN)
    return workspace


def test_a_run_that_is_cut_off_resumes_to_the_same_weights(tmp_path):
    def cut_off(line):
        if line.startswith("generation 2"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "cut", report=cut_off)
    lines = []
    resumed = run(tmp_path / "cut", report=lines.append)
    assert len(lines) == 2
    assert np.array_equal(resumed, run(tmp_path / "whole"))
    assert np.array_equal(resumed, run(tmp_path / "shared", threads=2))
    assert not np.array_equal(resumed, run(tmp_path / "other", seed=2))


def test_a_folder_keeps_to_one_run_and_names_a_damaged_file(tmp_path):
    run(tmp_path)
    with pytest.raises(OSError, match="same settings"):
        run(tmp_path, seed=2)
    (tmp_path / "weights-01.npy").write_bytes(b"")
    with pytest.raises(OSError, match=r"weights-01\.npy is damaged"):
        run(tmp_path)


def test_a_little_training_beats_counting_material(tmp_path):
    plan = [Generation(1, 50, 1, 8, 0.9), Generation(1, 50, 2, 8, 0.9)]
    weights = train(Variant.RUSSIAN, tmp_path, plan, seed=1, piece_samples=40_000, report=lambda _: None)
    pairs = duel(player(first_weights(1)), player(weights), Variant.RUSSIAN, 300, seed=1)
    assert np.mean([next(pairs) for _ in range(100)]) < 0.4


def test_the_command_writes_a_network_that_the_engine_can_read(tmp_path):
    done = CliRunner().invoke(
        build_app("train"), ["train", str(tmp_path), "--generations=1", "--positions=3000"]
    )
    assert done.exit_code == 0
    assert done.stdout.splitlines()[-1] == str(tmp_path / "russian.npz")
    assert read_network(tmp_path / "russian.npz")["rows"].any()
    with pytest.raises(OSError, match="not a network"):
        read_network(tmp_path / "run.json")
