// Multiplies nothing, since the reference line's result is never read. It checks that a call describes a matmul that
// the real library takes, within the caller's allocations.

#include <cublasLt.h>

#include <cstring>
#include <map>

#include "tests/backends/cuda/stand_in/memory.h"
#include "tests/backends/cuda/stand_in/stand_in.h"

namespace {

constexpr uint64_t kAlgorithm = 7;

/// Whatever a handle points to.
struct Description {
  cudaDataType type = CUDA_R_32F;
  cublasComputeType_t compute = CUBLAS_COMPUTE_32F;
  cublasOperation_t first = CUBLAS_OP_N;
  uint64_t rows = 0;
  uint64_t columns = 0;
  int64_t pitch = 0;
  int32_t batches = 1;
  int64_t stride = 0;
  uint64_t workspaceBytes = 0;
};

Description& of(void* handle) { return *static_cast<Description*>(handle); }

cublasStatus_t statusOf(bool valid) { return valid ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INVALID_VALUE; }

template <typename Handle>
cublasStatus_t make(Handle* handle, const Description& description = {}) {
  *handle = reinterpret_cast<Handle>(new Description(description));
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t destroy(void* handle) {
  delete &of(handle);
  return CUBLAS_STATUS_SUCCESS;
}

template <typename Field>
bool assign(Field& field, const void* value, size_t bytes) {
  if (bytes == sizeof field) std::memcpy(&field, value, bytes);
  return bytes == sizeof field;
}

bool isAllocated(const void* start, const Description& matrix) {
  const std::map<cudaDataType, size_t> sizes{
      {CUDA_R_32F, 4}, {CUDA_R_32I, 4}, {CUDA_R_16F, 2}, {CUDA_R_16BF, 2}, {CUDA_R_8I, 1}};
  const size_t count = (matrix.batches - 1) * matrix.stride + (matrix.columns - 1) * matrix.pitch + matrix.rows;
  return emulator::isGlobal(reinterpret_cast<uintptr_t>(start), count * sizes.at(matrix.type));
}

bool isMatMul(const Description& product, const Description& a, const Description& b, const Description& c) {
  const bool types = a.type == CUDA_R_8I
                         ? product.compute == CUBLAS_COMPUTE_32I && product.type == CUDA_R_32I && c.type == CUDA_R_32I
                         : product.compute == CUBLAS_COMPUTE_32F && product.type == CUDA_R_32F &&
                               (c.type == CUDA_R_32F || c.type == a.type);
  return types && a.type == b.type && product.first == CUBLAS_OP_T && a.rows == b.rows && a.columns == c.rows &&
         b.columns == c.columns && a.batches == c.batches && b.batches == c.batches;
}

}  // namespace

cublasStatus_t cublasLtGetProperty(libraryPropertyType /*type*/, int* value) {
  *value = 0;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) { return make(handle); }
cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) { return destroy(handle); }
cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t* preference) { return make(preference); }
cublasStatus_t cublasLtMatmulPreferenceDestroy(cublasLtMatmulPreference_t preference) { return destroy(preference); }
cublasStatus_t cublasLtMatmulDescDestroy(cublasLtMatmulDesc_t product) { return destroy(product); }
cublasStatus_t cublasLtMatrixLayoutDestroy(cublasLtMatrixLayout_t layout) { return destroy(layout); }

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t* product, cublasComputeType_t compute,
                                        cudaDataType_t scale) {
  return make(product, {.type = scale, .compute = compute});
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t* layout, cudaDataType type, uint64_t rows,
                                          uint64_t columns, int64_t pitch) {
  return make(layout, {.type = type, .rows = rows, .columns = columns, .pitch = pitch});
}

cublasStatus_t cublasLtMatmulDescSetAttribute(cublasLtMatmulDesc_t product, cublasLtMatmulDescAttributes_t attribute,
                                              const void* value, size_t bytes) {
  return statusOf(attribute == CUBLASLT_MATMUL_DESC_TRANSA && assign(of(product).first, value, bytes));
}

cublasStatus_t cublasLtMatrixLayoutSetAttribute(cublasLtMatrixLayout_t layout,
                                                cublasLtMatrixLayoutAttribute_t attribute, const void* value,
                                                size_t bytes) {
  if (attribute == CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT) return statusOf(assign(of(layout).batches, value, bytes));
  return statusOf(attribute == CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET && assign(of(layout).stride, value, bytes));
}

cublasStatus_t cublasLtMatmulPreferenceSetAttribute(cublasLtMatmulPreference_t preference,
                                                    cublasLtMatmulPreferenceAttributes_t attribute, const void* value,
                                                    size_t bytes) {
  return statusOf(attribute == CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES &&
                  assign(of(preference).workspaceBytes, value, bytes));
}

/// It suggests two, so that the size of a suggestion matters, and only the second works.
cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t /*handle*/, cublasLtMatmulDesc_t product,
                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t /*d*/,
                                              cublasLtMatmulPreference_t preference, int wanted,
                                              cublasLtMatmulHeuristicResult_t* results, int* count) {
  if (wanted < 2 || !isMatMul(of(product), of(a), of(b), of(c))) return CUBLAS_STATUS_NOT_SUPPORTED;
  results[0] = {.state = CUBLAS_STATUS_NOT_SUPPORTED};
  results[1] = {.algo = {{kAlgorithm, of(preference).workspaceBytes}}, .state = CUBLAS_STATUS_SUCCESS};
  *count = 2;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t /*handle*/, cublasLtMatmulDesc_t product, const void* alpha,
                              const void* a, cublasLtMatrixLayout_t aLayout, const void* b,
                              cublasLtMatrixLayout_t bLayout, const void* beta, const void* c,
                              cublasLtMatrixLayout_t cLayout, void* d, cublasLtMatrixLayout_t dLayout,
                              const cublasLtMatmulAlgo_t* algorithm, void* workspace, size_t workspaceBytes,
                              cudaStream_t stream) {
  const auto valueOf = [&](const void* scale) {
    return of(product).type == CUDA_R_32I ? static_cast<float>(*static_cast<const int*>(scale))
                                          : *static_cast<const float*>(scale);
  };
  const bool valid = algorithm->data[0] == kAlgorithm && algorithm->data[1] <= workspaceBytes &&
                     emulator::isGlobal(reinterpret_cast<uintptr_t>(workspace), workspaceBytes) &&
                     valueOf(alpha) == 1 && valueOf(beta) == 0 && isAllocated(a, of(aLayout)) &&
                     isAllocated(b, of(bLayout)) && isAllocated(c, of(cLayout)) && isAllocated(d, of(dLayout));
  return statusOf(valid && emulator::enqueue(stream, "cublasLt", [] { return CUDA_SUCCESS; }) == CUDA_SUCCESS);
}
