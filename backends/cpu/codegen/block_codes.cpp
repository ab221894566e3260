#include "backends/cpu/codegen/block_codes.h"

#include "backends/cpu/codegen/functions.h"
#include "backends/cpu/codegen/operations.h"

namespace temper::cpu {

CodeGroup::CodeGroup(Ir& ir, const BlockFormat& format, Pointer block, Index lane, Index group, int width)
    : ir_(ir), format_(format), block_(block.as(DType::U8)), lane_(lane), group_(group), width_(width) {}

llvm::Value* CodeGroup::eachByte(int byte) const {
  return llvm::ConstantInt::get(ir_.vectorOf(DType::I32, width_), static_cast<uint64_t>(byte) * 0x01010101);
}

llvm::Value* CodeGroup::plane(int64_t start, int64_t bits, int64_t number) {
  llvm::Value*& loaded = planes_[{start, number}];
  const Pointer first = block_ + group_ * (kPanelRows * format_.group * bits / 8) + lane_ * kStepCodes;
  if (!loaded) loaded = ir_.load((first + (start + number * kPlaneBytes)).as(DType::I32), ir_.lanes(width_));
  return loaded;
}

llvm::Value* CodeGroup::codes(int64_t step) {
  if (format_.bits == 8) return plane(0, 8, step);
  llvm::Value*& bytes = codes_[step];
  if (bytes) return bytes;
  bytes = ir_.CreateAnd(ir_.CreateLShr(plane(0, 4, step / 2), step % 2 * 4), eachByte(15));
  if (const int64_t high = format_.bits - 4; high > 0) {
    llvm::Value* above = plane(format_.highBitsAt(), high, step * high / 8);
    const int64_t at = step * high % 8;
    above = at < 4 ? ir_.CreateShl(above, 4 - at) : ir_.CreateLShr(above, at - 4);
    bytes = ir_.CreateOr(bytes, ir_.CreateAnd(above, eachByte(((1 << high) - 1) << 4)));
  }
  return bytes;
}

llvm::Value* CodeGroup::nibbles(int64_t step, bool high) {
  return ir_.CreateAnd(ir_.CreateLShr(codes(step), high ? 4 : 0), eachByte(15));
}

llvm::Value* CodeGroup::scaleAt(int64_t start) const {
  llvm::Value* stored = ir_.load((block_ + start).as(format_.scaleType) + lane_, ir_.lanes(width_));
  return convert(ir_, stored, format_.scaleType, DType::F32);
}

llvm::Value* CodeGroup::groupBytesAt(int64_t start, DType type) const {
  return convert(ir_, ir_.load((block_ + (group_ * kPanelRows + lane_) + start).as(type), ir_.lanes(width_)), type,
                 DType::F32);
}

llvm::Value* CodeGroup::scale() {
  if (scale_) return scale_;
  scale_ = scaleAt(format_.scaleAt());
  if (format_.groups > 1) scale_ = ir_.CreateFMul(scale_, groupBytesAt(format_.groupScalesAt(), DType::I8));
  return scale_;
}

llvm::Value* CodeGroup::offset() {
  if (offset_ || format_.offsets == BlockFormat::Offsets::None) return offset_;
  llvm::Value* unit = format_.offsets == BlockFormat::Offsets::Minima ? scaleAt(format_.minimumScaleAt()) : scale();
  return offset_ = ir_.CreateFNeg(ir_.CreateFMul(unit, groupBytesAt(format_.offsetsAt(), DType::U8)));
}

llvm::Value* CodeGroup::valuesAt(int64_t place) {
  return valuesOf(ir_.CreateAnd(ir_.CreateLShr(codes(place / kStepCodes), place % kStepCodes * 8), 255));
}

llvm::Value* CodeGroup::valuesOf(llvm::Value* code) {
  llvm::Value* level =
      convert(ir_, ir_.CreateSub(code, llvm::ConstantInt::get(code->getType(), format_.zero)), DType::I32, DType::F32);
  if (format_.offsets == BlockFormat::Offsets::Minima) return multiplyAdd(ir_, level, scale(), offset());
  // Before the scale, so that it is exact.
  if (format_.offsets == BlockFormat::Offsets::ZeroPoints)
    level = ir_.CreateFSub(level, groupBytesAt(format_.offsetsAt(), DType::U8));
  return ir_.CreateFMul(level, scale());
}

llvm::Value* gatherFromBlocks(Ir& ir, Pointer matrix, const TensorType& type, llvm::Value* elements, Lanes lanes) {
  const BlockFormat& format = formatOf(type.dtype);
  const int64_t columns = type.shape.back();
  const Pointer wanted = ir.local(DType::I64, lanes.width);
  const Pointer values = ir.local(DType::F32, lanes.width);
  ir.store(elements, wanted, ir.lanes(lanes.width));
  ir.store(splat(ir, DType::F32, lanes.width, 0), values, ir.lanes(lanes.width));
  ir.loop(ir.zero(), lanes.active, 1, [&](Index slot) {
    const Index element = ir.index(ir.loadOne(wanted + slot));
    const Index row = element / columns;
    const Index place = element % format.length();
    const Pointer block = matrix.as(DType::U8) + (row / kPanelRows * format.panelBytes(columns) +
                                                  element % columns / format.length() * format.blockBytes());
    const auto bitsIn = [&](int64_t start, int64_t bits) {
      const Index bit = place / kStepCodes * bits;
      llvm::Value* byte =
          ir.loadOne(block + (bit / 8 * kPlaneBytes + row % kPanelRows * kStepCodes + place % kStepCodes + start));
      return ir.index(
          ir.CreateAnd(ir.CreateLShr(ir.CreateZExt(byte, ir.getInt64Ty()), (bit % 8).value), (1 << bits) - 1));
    };
    Index code = bitsIn(0, format.bits == 8 ? 8 : 4);
    if (format.bits % 4 != 0) code = code + bitsIn(format.highBitsAt(), format.bits % 4) * 16;
    CodeGroup group(ir, format, block, row % kPanelRows, place / format.group, 1);
    ir.store(group.valuesOf(ir.CreateVectorSplat(1, ir.CreateTrunc(code.value, ir.getInt32Ty()))), values + slot,
             ir.lanes(1));
  });
  return ir.load(values, ir.lanes(lanes.width));
}

}  // namespace temper::cpu
