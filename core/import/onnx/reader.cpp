#include "core/import/onnx/reader.h"

#include <google/protobuf/unknown_field_set.h>
#include <onnx/onnx_pb.h>

#include <unordered_set>

#include "core/import/messages.h"
#include "core/import/onnx/element_type.h"
#include "core/import/onnx/order.h"
#include "core/import/onnx/tensor_reader.h"
#include "core/import/onnx/wire.h"

namespace temper {
namespace {

// Fields that are newer than the onnx.proto that we are built with.
constexpr int kNodeOverloadField = 8;
constexpr int kFunctionDefaultField = 11;
constexpr int kFunctionOverloadField = 13;

template <typename Proto>
std::vector<std::string> newerField(const Proto& proto, int number) {
  std::vector<std::string> values;
  for (int i = 0; i < proto.unknown_fields().field_count(); ++i) {
    const google::protobuf::UnknownField& field = proto.unknown_fields().field(i);
    if (field.number() == number && field.type() == google::protobuf::UnknownField::TYPE_LENGTH_DELIMITED) {
      values.push_back(field.length_delimited());
    }
  }
  return values;
}

template <typename Proto>
Proto parsed(const std::string& bytes) {
  Proto proto;
  if (!proto.ParseFromString(bytes)) throw InputError("the file is damaged, or is not an ONNX model");
  return proto;
}

bool isOwnDomain(const std::string& domain) { return domain.empty() || domain == "ai.onnx"; }

std::string qualified(const std::string& domain, const std::string& name, const std::vector<std::string>& overloads) {
  const std::string overload = overloads.empty() || overloads.back().empty() ? "" : ":" + overloads.back();
  return (isOwnDomain(domain) ? name : domain + "." + name) + overload;
}

template <typename Proto>
int64_t opsetOf(const Proto& proto, int64_t otherwise) {
  for (const onnx::OperatorSetIdProto& opset : proto.opset_import()) {
    if (isOwnDomain(opset.domain())) return opset.version();
  }
  return otherwise;
}

DeclaredInput declaredInput(const onnx::ValueInfoProto& info) {
  return within([&] { return "input " + inQuotes(info.name()); },
                [&] {
                  if (!info.type().has_tensor_type()) throw InputError("only tensors are supported as inputs");
                  const onnx::TypeProto::Tensor& type = info.type().tensor_type();
                  DeclaredInput input{info.name(), dtypeOfOnnx(type.elem_type())};
                  if (!type.has_shape()) return input;
                  input.shape.emplace();
                  for (const auto& dim : type.shape().dim()) {
                    if (dim.has_dim_value() && dim.dim_value() >= 0) {
                      input.shape->emplace_back(dim.dim_value());
                    } else if (dim.dim_param().empty() || dim.dim_param() == "?") {
                      input.shape->emplace_back(fmt::format("{}.{}", info.name(), input.shape->size()));
                    } else {
                      input.shape->emplace_back(dim.dim_param());
                    }
                  }
                  return input;
                });
}

std::vector<DeclaredInput> inputsOf(const onnx::GraphProto& graph) {
  std::unordered_set<std::string_view> weights;
  for (const onnx::TensorProto& tensor : graph.initializer()) weights.insert(tensor.name());
  std::vector<DeclaredInput> inputs;
  for (const onnx::ValueInfoProto& info : graph.input()) {
    const bool hasDefault = weights.contains(info.name());
    if (hasDefault && !info.type().has_tensor_type()) continue;
    inputs.push_back(declaredInput(info));
    if (hasDefault) inputs.back().absent = Absent::Omitted;
  }
  return inputs;
}

class Reader {
public:
  Reader(const std::filesystem::path& path, const MappedFile& file) : tensors_(path, file) {}

  OnnxModel read(const onnx::ModelProto& proto) {
    if (!proto.has_graph()) throw InputError("this is not an ONNX model: it holds no graph");
    if (proto.graph().output().empty()) throw InputError("the model has no outputs");
    if (proto.opset_import().empty()) throw InputError("the model names no opset, so the file may be cut short");
    OnnxModel model{inputsOf(proto.graph()), read(proto.graph())};
    model.opset = opsetOf(proto, 0);
    for (const onnx::FunctionProto& function : proto.functions()) {
      const std::string op =
          qualified(function.domain(), function.name(), newerField(function, kFunctionOverloadField));
      model.functions[op] =
          within([&] { return "function " + inQuotes(op); }, [&] { return read(function, model.opset); });
    }
    model.files = tensors_.files();
    return model;
  }

private:
  OnnxFunction read(const onnx::FunctionProto& proto, int64_t modelOpset) {
    OnnxFunction function{{proto.input().begin(), proto.input().end()}};
    for (const std::string& bytes : newerField(proto, kFunctionDefaultField)) {
      const auto attribute = parsed<onnx::AttributeProto>(bytes);
      if (attribute.has_g()) throw InputError("a graph is not supported as an attribute's default");
      function.defaults[attribute.name()] = read(attribute);
    }
    for (const onnx::NodeProto& node : proto.node()) function.body.nodes.push_back(read(node));
    function.body.outputs = {proto.output().begin(), proto.output().end()};
    function.opset = opsetOf(proto, modelOpset);
    orderNodes(function.body);
    return function;
  }

  OnnxGraph read(const onnx::GraphProto& proto) {
    if (!proto.sparse_initializer().empty()) throw InputError("sparse weights are not supported");
    OnnxGraph graph;
    for (const onnx::TensorProto& tensor : proto.initializer()) {
      graph.initialisers.emplace_back(tensor.name(), tensors_.readWeight(tensor));
    }
    std::set<std::string_view> initialised;
    for (const auto& [name, tensor] : graph.initialisers) initialised.insert(name);
    for (const onnx::ValueInfoProto& input : proto.input()) {
      if (!initialised.contains(input.name())) graph.inputs.push_back(input.name());
    }
    for (const onnx::NodeProto& node : proto.node()) graph.nodes.push_back(read(node));
    for (const onnx::ValueInfoProto& output : proto.output()) graph.outputs.push_back(output.name());
    orderNodes(graph);
    return graph;
  }

  OnnxNode read(const onnx::NodeProto& proto) {
    OnnxNode node{qualified(proto.domain(), proto.op_type(), newerField(proto, kNodeOverloadField)),
                  proto.name().empty() && !proto.output().empty() ? proto.output(0) : proto.name(),
                  {proto.input().begin(), proto.input().end()},
                  {proto.output().begin(), proto.output().end()}};
    within([&] { return "node " + inQuotes(node.name); },
           [&] {
             for (const onnx::AttributeProto& attribute : proto.attribute())
               node.attributes[attribute.name()] = read(attribute);
           });
    return node;
  }

  Attribute read(const onnx::AttributeProto& proto) {
    if (!proto.ref_attr_name().empty()) return AttributeReference{proto.ref_attr_name()};
    switch (proto.type()) {
      case onnx::AttributeProto::INT: return proto.i();
      case onnx::AttributeProto::FLOAT: return double{proto.f()};
      case onnx::AttributeProto::STRING: return proto.s();
      case onnx::AttributeProto::TENSOR: return tensors_.read(proto.t());
      case onnx::AttributeProto::INTS: return std::vector<int64_t>(proto.ints().begin(), proto.ints().end());
      case onnx::AttributeProto::FLOATS: return std::vector<double>(proto.floats().begin(), proto.floats().end());
      case onnx::AttributeProto::GRAPH: return std::make_shared<const OnnxGraph>(read(proto.g()));
      default: return {};
    }
  }

  TensorReader tensors_;
};

}  // namespace

OnnxModel readOnnx(const std::filesystem::path& path, const MappedFile& file) {
  return Reader(path, file).read(parsed<onnx::ModelProto>(withoutRawData(file.bytes(), OnnxMessage::Model)));
}

}  // namespace temper
