import concurrent.futures
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import onnx
import pandas
import pytest
import temper
from onnx import TensorProto, helper
from sample_files import DATA, tensors_in

BERT = DATA / "configs" / "bert"
MATMUL = "matmul:m=24,n=40,k=32"


def onnx_model(text):
    onnx.save(onnx.parser.parse_model('<ir_version: 9, opset_import: ["": 20]> graph ' + text), "model.onnx")
    return temper.load("model.onnx")


def one(outputs):
    (output,) = outputs.values()
    return output


@pytest.mark.parametrize("target", ["cpu", "npu:edge"])
@pytest.mark.parametrize("name", ["models/bert", "models/vit", "configs/gpt2"])
def test_outputs_are_the_recorded_ones(name, target):
    outputs = temper.load(DATA / name, target=target)(*tensors_in(DATA / name, "input"))
    for own, expected in zip(outputs.values(), tensors_in(DATA / name, "output"), strict=True):
        np.testing.assert_allclose(own, expected, atol=2e-4 * np.abs(expected).max())


def test_a_range_gives_what_each_fixed_shape_gives(caplog):
    fixed, ranged = temper.load(BERT), temper.load(BERT, dims={"sequence": range(1, 9)})
    random = np.random.default_rng(0)
    for length in [8, 1, 5, 8]:
        ids = random.integers(20, size=(1, length))
        own, expected = (model(input_ids=ids)["last_hidden_state"] for model in (ranged, fixed))
        np.testing.assert_allclose(own, expected, atol=1e-5)
    assert caplog.text.count("compiled again for each new shape") == 1
    assert fixed.profile(repeat=1)["dims"] == {"batch": 1, "sequence": 8}


def test_any_layout_and_type_of_the_same_values_gives_the_same_result():
    model, x = temper.load(MATMUL), np.random.default_rng(0).integers(-9, 9, (24, 32)).astype(np.float32)
    expected = one(model(x))
    misaligned = np.frombuffer(b"\0" + x.tobytes(), np.float32, offset=1).reshape(x.shape)
    forms = [np.asfortranarray(x), x.repeat(2, 1)[:, ::2], x.astype(">f4"), x.astype(float), x.astype(int), x.tolist()]
    for form in [*forms, misaligned]:
        np.testing.assert_array_equal(one(model(form)), expected)


def test_inputs_are_read_where_they_lie_and_outputs_are_the_callers():
    model = onnx_model(
        "(float[n] x) => (float[n] y, float[n] same, float[n] again) "
        "{ y = Neg(x) same = Identity(x) again = Identity(y) }"
    )
    x = np.arange(1 << 22, dtype=np.float32)
    first = model(x)
    second = model(x + 1)
    del model
    assert [first[name][7] for name in ("y", "same", "again")] == [-7, 7, -7]
    assert second["y"][7] == -8
    assert first["y"].flags.writeable
    assert not any(np.shares_memory(first["y"], other) for other in (x, first["again"], second["y"]))


def test_a_call_takes_no_memory_but_that_of_its_outputs():
    def resident_bytes():
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")

    model = onnx_model("(float[n, 1024] x) => (float[n, 1] y) <int64[1] axis = {1}> { y = ReduceSum(x, axis) }")
    x = np.ones((1 << 15, 1024), np.float32)
    before = resident_bytes()
    assert one(model(x))[-1] == 1024
    assert resident_bytes() - before < x.nbytes / 2


def test_an_input_that_decides_a_shape_is_never_stale():
    model = onnx_model("(float[6] x, int64[2] shape) => (float[a, b] y) { y = Reshape(x, shape) }")
    shape = np.array([2, 3])
    assert one(model(np.zeros(6), shape)).shape == (2, 3)
    shape[:] = [6, 1]
    assert one(model(np.zeros(6), shape)).shape == (6, 1)


def test_a_fallback_node_reads_the_callers_input():
    model = onnx_model("(double[3] x) => (double[3] y) { y = Exp(x) }")
    for x in np.eye(3):
        np.testing.assert_allclose(one(model(x)), np.exp(x))


def test_bfloat16_outputs_become_float32():
    node = helper.make_node("Cast", ["x"], ["y"], to=TensorProto.BFLOAT16)
    x, y = (helper.make_tensor_value_info(*own, []) for own in [("x", TensorProto.FLOAT), ("y", TensorProto.BFLOAT16)])
    onnx.save(helper.make_model(helper.make_graph([node], "cast", [x], [y])), "model.onnx")
    assert one(temper.load("model.onnx")(3.14159)) == np.float32(3.140625)


IDS = np.ones((1, 4), int)


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({}, 'input "input_ids" is missing'),
        ({"ids": IDS}, 'no input "ids". It takes "input_ids"'),
        ({"input_ids": IDS[0]}, r"the shape is \[4\], but the model takes \[batch,sequence\]"),
        ({"input_ids": IDS + 0.5}, "cannot hold these float64 values"),
        ({"input_ids": IDS * 1j}, "complex128"),
        ({"input_ids": "a sentence"}, 'input "input_ids" has the type'),
        ({"input_ids": [[1, 2], [3]]}, "not an array"),
        ({"input_ids": IDS * 10**9}, "the index 1000000000"),
        ({"input_ids": -IDS}, "the index -1"),
        ({"input_ids": IDS[:, :0]}, '"sequence" is 0'),
        ({"input_ids": np.ones((1, 9), int)}, r"9 in the data, not 1\.\.8. Take it out of `dims`"),
        ({"input_ids": IDS, "attention_mask": IDS[:, :2]}, r'"attention_mask" has the shape \[1,2\]'),
        ({"input_ids": IDS, "token_type_ids": IDS[:, :2]}, "differ in a dimension|token_type_ids|sequence"),
    ],
)
def test_a_bad_input_names_its_cause_and_the_model_goes_on(inputs, cause):
    model = temper.load(BERT, dims={"sequence": (1, 8)})
    expected = model(IDS)["last_hidden_state"]
    with pytest.raises(temper.InputError, match=cause):
        model(**inputs)
    np.testing.assert_array_equal(model(IDS)["last_hidden_state"], expected)


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("nowhere", {}, "no such file"),
        ("--help", {}, "no such file"),
        ("gpt2\0", {}, "null character"),
        ("gpt2", {"precison": "int8"}, "`precison`"),
        ("gpt2", {"precision": "fp8"}, "fp8"),
        ("gpt2", {"target": "tpu"}, 'no target "tpu"'),
        ("gpt2", {"dims": {"length": 4}}, 'no dimension "length"'),
        ("gpt2", {"dims": {"sequence": range(1, 9, 2)}}, "every size"),
        ("gpt2", {"threads": 0.5}, "`threads`"),
    ],
)
def test_a_bad_option_names_its_cause(source, options, cause):
    with pytest.raises(ValueError, match=cause):
        temper.load(source, **options)


def test_a_training_step_and_a_generator_are_not_called():
    for options, cause in [({"train": "sgd"}, "training step"), ({"context": 8}, "only generates")]:
        with pytest.raises(temper.InputError, match=cause):
            temper.load(DATA / "configs" / "gpt2", **options)(IDS)


@pytest.mark.parametrize("target", ["cpu", "npu:edge"])
def test_generation_is_the_commands_and_streams(target):
    llama, prompt = DATA / "configs" / "llama", [3, 1, 4]
    model = temper.load(llama, target=target)
    expected = temper.command("generate", llama, prompt_ids="3,1,4", tokens=9)["ids"]
    assert list(model.generate(np.array(prompt), 9)) == expected
    # Two texts in turn, of which one outgrows the first cache.
    first, second = model.generate(prompt, 9), model.generate([7] * 10, 12, stop=[])
    assert [token for token, _ in zip(first, second, strict=False)] == expected
    assert list(model.generate(prompt, 9, stop=expected[:1])) == expected[:1]


def test_a_sampler_gets_the_logits_of_a_forward_pass():
    model, seen = temper.load(DATA / "configs" / "llama"), []
    chosen = list(model.generate([5, 6], 3, sample=lambda logits: seen.append(logits) or len(seen), stop=[]))
    assert chosen == [1, 2, 3]
    np.testing.assert_allclose(seen, model([[5, 6, 1, 2]])["logits"][0, 1:], atol=1e-4)


def test_bad_generation_names_its_cause():
    model = temper.load(DATA / "configs" / "gpt2", context=8)
    for prompt, tokens, cause in [
        ([], 1, "at least one token"),
        ("text", 1, "tokenizer"),
        ([[1, 2]], 1, "flat list"),
        ([10**6], 1, "outside the vocabulary"),
        ([10**30], 1, "outside the vocabulary"),
        ([1], 9, "Raise `context`"),
    ]:
        with pytest.raises(temper.InputError, match=cause):
            list(model.generate(prompt, tokens))
    with pytest.raises(temper.InputError, match="`sample` gave -1"):
        next(model.generate([1], 1, sample=lambda logits: -1))
    with pytest.raises(temper.InputError, match=r"cache|decoder"):
        temper.load(DATA / "models" / "vit").generate([1], 1)


def test_a_run_is_in_the_default_project_and_is_a_table_and_a_picture():
    model = temper.load(MATMUL, target="npu:edge")
    run = model.tune(trials=8, strategy="evolutionary", options={"preset": "ansor"}, seed=3)
    program = Path(temper.__file__).with_name("temper")
    (listed,) = json.loads(subprocess.check_output([program, "runs", "--json"]))["runs"]
    assert (listed["run"], listed["seed"], listed["options"]["preset"]) == (run.id, 3, "ansor")
    table = pandas.DataFrame(run.trials())
    assert list(table.number) == list(range(8))
    assert table.ms.min() == run["kernels"][0]["best_ms"]
    assert "tile_m" in table
    assert temper.resume(run.id, trials=11)["trials"] == 11
    for report in (run, model.profile()):
        assert "simulated" in "".join(ElementTree.fromstring(f"<p>{report._repr_html_()}</p>")[0].itertext())


def test_a_model_outlives_its_working_folder_and_exports(tmp_path, monkeypatch):
    folder = Path(os.fsdecode(b"-caf\xe9 <b>"))
    shutil.copytree(DATA / "models" / "vit", folder)
    model = temper.load(folder, project="own.temper")
    monkeypatch.chdir("/")
    assert "<b>" not in model.profile(repeat=1)._repr_html_()
    assert (tmp_path / "own.temper").exists()
    model.export(tmp_path / "code", name="vit")
    assert (tmp_path / "code" / "weights.bin").exists()


def test_calls_use_the_projects_schedules():
    x = np.random.default_rng(0).random((24, 32), np.float32)
    expected = one(temper.load(MATMUL)(x))
    temper.command("pin", MATMUL, knob={"tile_m": 1})
    np.testing.assert_allclose(one(temper.load(MATMUL)(x)), expected, atol=1e-5)


def test_threads_share_a_model():
    model = temper.load(MATMUL)
    inputs = np.random.default_rng(0).random((200, 24, 32), np.float32)
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        outputs = list(pool.map(model, inputs))
    np.testing.assert_array_equal(list(map(one, outputs)), [one(model(x)) for x in inputs])


def test_tuning_shows_progress_leaves_other_threads_running_and_stops_on_ctrl_c(capsys):
    def interrupt_once_trials_are_stored():
        while not any(run["trials"] for run in temper.command("runs", progress=False)["runs"]):
            time.sleep(0.02)
        os.kill(os.getpid(), signal.SIGINT)

    # A shell that starts the tests in the background has them ignore it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    model = temper.load("encoder:seq=32,hidden=64,heads=2")
    model.profile(repeat=1)  # So that the other thread never meets a project that is being made.
    threading.Thread(target=interrupt_once_trials_are_stored, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        model.tune(time=100)
    assert temper.show(1)["status"] == "stopped"
    assert "run 1: searching" in capsys.readouterr().err


def in_new_process(program, **environment):
    return subprocess.check_output([sys.executable, "-c", program], env=os.environ | environment, text=True)


@pytest.mark.parametrize("modules", ["temper, onnx, onnxruntime", "onnxruntime, onnx, temper"])
def test_it_shares_a_process_with_other_copies_of_protobuf(modules):
    path = str(DATA / "models" / "vit" / "model.onnx")
    in_new_process(
        f"import {modules}, numpy as np\n"
        f"onnx.checker.check_model({path!r})\n"
        f"session = onnxruntime.InferenceSession({path!r})\n"
        "inputs = {session.get_inputs()[0].name: np.ones([1, 3, 32, 32], 'f')}\n"
        f"assert np.allclose(temper.load({path!r})(**inputs)['logits'], session.run(None, inputs)[0], atol=1e-4)"
    )


@pytest.mark.parametrize("work", ["[model(x) for _ in iter(int, 1)]", "model.tune(time=500)"])
def test_a_daemon_thread_at_work_does_not_spoil_the_exit(work):
    start = f"import temper, threading, time; model = temper.load({MATMUL!r}); x = [[1.0] * 32] * 24; model(x)"
    in_new_process(f"{start}; threading.Thread(target=lambda: {work}, daemon=True).start(); time.sleep(0.3)")


@pytest.mark.parametrize("options", ["threads=2", "target='npu:edge'"])
def test_a_forked_process_and_its_parent_both_go_on(options):
    in_new_process(
        "import temper, os, signal, sys\n"
        f"model = temper.load({MATMUL!r}, {options})\n"
        "call = lambda: [own.tolist() for own in model([[1.0] * 32] * 24).values()]\n"
        "expected = [call(), call()]\n"
        "child = os.fork()\n"
        "signal.alarm(60)\n"
        "assert child == 0 or os.wait()[1] == 0\n"
        "assert [call(), call()] == expected"
    )


def test_bound_openmp_threads_leave_the_worker_its_cores():
    program = f"import temper; print(temper.load({MATMUL!r}).profile(repeat=1)['threads'])"
    assert in_new_process(program, OMP_PROC_BIND="true") == in_new_process(program)
