"""The engines that are compared on single blocks only."""

import importlib
import math
import os
import tempfile
import time
from pathlib import Path

import numpy as np

from cpu_block import EPSILON, Array, Operations, block
from peers import Peer, Tensors


class NumPy(Peer):
    def __init__(self, weights: Tensors, inputs: Tensors, threads: int) -> None:
        from threadpoolctl import threadpool_limits

        threadpool_limits(threads)
        self._weights, self._x = weights, inputs["x"]
        self._operations = Operations(self._norm, self._softmax, self._gelu)

    def run(self) -> np.ndarray:
        return block(self._operations, self._weights, self._x)

    def outputs(self) -> Tensors:
        return {"y": self.run()}

    @staticmethod
    def _norm(x: np.ndarray, scale: np.ndarray, bias: np.ndarray) -> np.ndarray:
        centred = x - x.mean(-1, keepdims=True)
        return centred / np.sqrt(np.square(centred).mean(-1, keepdims=True) + EPSILON) * scale + bias

    @staticmethod
    def _softmax(x: np.ndarray) -> np.ndarray:
        powers = np.exp(x - x.max(-1, keepdims=True))
        return powers / powers.sum(-1, keepdims=True)

    @staticmethod
    def _gelu(x: np.ndarray) -> np.ndarray:
        return 0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))


class Jax(Peer):
    def __init__(self, weights: Tensors, inputs: Tensors, threads: int) -> None:
        # XLA has no setting for its threads: it takes every core that it may run on.
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:threads])
        os.environ["JAX_PLATFORMS"] = "cpu"
        import jax

        def norm(x: Array, scale: Array, bias: Array) -> Array:
            return jax.nn.standardize(x, epsilon=EPSILON) * scale + bias

        operations = Operations(norm, jax.nn.softmax, jax.nn.gelu)
        self._compute = jax.jit(lambda x: block(operations, weights, x))
        self._x = jax.device_put(inputs["x"])

    def run(self) -> Array:
        return self._compute(self._x).block_until_ready()

    def outputs(self) -> Tensors:
        return {"y": np.asarray(self.run())}


class Tvm(Peer):
    """Tuned by MetaSchedule until the first batch of trials that ends after `seconds`."""

    def __init__(self, model: Path, inputs: Tensors, threads: int, seconds: float) -> None:
        os.environ["TVM_NUM_THREADS"] = str(threads)
        import onnx
        import tvm
        from tvm import relax
        from tvm.relax.frontend.onnx import from_onnx

        target = tvm.target.Target(
            {"kind": "llvm", "mcpu": tvm.target.codegen.llvm_get_system_cpu(), "num-cores": threads}
        )
        with tempfile.TemporaryDirectory() as folder, target:
            module = tvm.transform.Sequential(
                [
                    relax.transform.DecomposeOpsForInference(),
                    relax.transform.CanonicalizeBindings(),
                    relax.get_pipeline("zero"),
                    relax.transform.AttachAttrLayoutFreeBuffers(),
                ]
            )(from_onnx(onnx.load(model)))
            self._tune(module, target, folder, seconds)
            module = tvm.transform.Sequential(
                [
                    relax.transform.MetaScheduleApplyDatabase(folder),
                    relax.transform.SplitLayoutRewritePreproc(),
                    relax.transform.FoldConstant(),
                ]
            )(module)
            program = tvm.compile(module, target)
        self._main = relax.VirtualMachine(program, tvm.cpu())["main"]
        self._x = tvm.runtime.tensor(inputs["x"])

    def run(self) -> Array:
        return self._main(self._x)

    def outputs(self) -> Tensors:
        return {"y": self.run().numpy()}

    def _tune(self, module: object, target: object, folder: str, seconds: float) -> None:
        from tvm.ir.utils import derived_object
        from tvm.s_tir import meta_schedule
        from tvm.s_tir.meta_schedule import builder, measure_callback
        from tvm.s_tir.meta_schedule.builder.local_builder import default_build, default_export

        # This takes most of a minute, which is not counted as tuning.
        importlib.import_module("tvm.s_tir.tensor_intrin")
        start = time.perf_counter()
        tasks = meta_schedule.relax_integration.extract_tasks(module, target)
        batches, expired = 0, False

        # It waits for every kernel's first batch, however long that takes.
        @derived_object
        class Deadline(measure_callback.PyMeasureCallback):
            def apply(self, *_: object) -> None:
                nonlocal batches, expired
                batches += 1
                expired = batches >= len(tasks) and time.perf_counter() - start > seconds
                if expired:
                    raise RuntimeError("The time is up.")

        # The default builder starts new processes for each batch, and they time out in that same import.
        @derived_object
        class Builder(builder.PyBuilder):
            def build(self, candidates: list[builder.BuilderInput]) -> list[builder.BuilderResult]:
                modules = [default_build(each.mod, each.target, None) for each in candidates]
                return [builder.BuilderResult(default_export(built), None) for built in modules]

        # The default batches and population suit hours of tuning: in a minute they would not reach every kernel.
        contexts, weights = meta_schedule.relax_integration.extracted_tasks_to_tune_contexts(
            sorted(tasks, key=lambda task: "matmul" not in task.task_name),
            folder,
            strategy=meta_schedule.search_strategy.EvolutionarySearch(population_size=64, init_min_unmeasured=8),
            seed=0,
        )
        database = meta_schedule.database.JSONDatabase(work_dir=folder)
        try:
            meta_schedule.tune_tasks(
                tasks=contexts,
                task_weights=weights,
                work_dir=folder,
                max_trials_global=1 << 30,
                num_trials_per_iter=4,
                builder=Builder(),
                database=database,
                measure_callbacks=[*measure_callback.MeasureCallback.create("default"), Deadline()],
            )
        except RuntimeError:
            if not expired:
                raise
        self.note = f"{len(database)} trials on {len(tasks)} kernels in {time.perf_counter() - start:.0f} s"
