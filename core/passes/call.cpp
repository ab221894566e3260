#include "core/passes/call.h"

#include <algorithm>

#include "core/graph/blocks.h"
#include "core/kernel/operands.h"
#include "core/kernel/text.h"
#include "core/passes/arrange.h"
#include "core/passes/queries.h"

namespace temper {
namespace {

class CallWriter {
public:
  CallWriter(const Graph& graph, const Group& group) : graph_(graph), group_(group) {}

  KernelCall write() {
    call_.kernel.family = group_.family;
    if (group_.family == Family::Fallback) {
      call_.kernel.primitive = graph_.nodes[group_.destination].op;
      for (const NodeId operand : graph_.nodes[group_.destination].operands) addArgument(operand);
    } else {
      call_.kernel.axes = group_.axes;
      call_.kernel.store = group_.store;
      call_.kernel.shift = group_.shift;
      for (Axis& axis : call_.kernel.axes) axis.limit = axis.limit < 0 ? -1 : termOf(axis.limit);
      if (call_.kernel.shift) call_.kernel.shift->term = termOf(call_.kernel.shift->term);
      termOf(0);
      arrangeAxes(call_.kernel);
      keepBlocksPacked();
    }
    addArgument(group_.destination);
    return std::move(call_);
  }

private:
  /// Whether a load is a matmul's right operand, and goes along whole rows of blocks, from the start of a panel.
  bool readsPanels(const Term& load, const Shape& matrix) const {
    const Kernel& kernel = call_.kernel;
    if (kernel.family != Family::Contraction || &load != &factorOf(kernel, Role::Inner, 1)) return false;
    const int64_t panel = kPanelRows * matrix[1];
    for (size_t index = 0; const Axis& axis : kernel.axes) {
      const int64_t stride = load.layout.strides[index++];
      const bool fits = axis.role == Role::Inner    ? stride == 1 && axis.extent == matrix[1] && axis.limit < 0
                        : axis.role == Role::Column ? stride == matrix[1] || axis.extent == 1
                                                    : stride >= 0 && stride % panel == 0;
      if (!fits) return false;
    }
    return load.layout.offset % panel == 0;
  }

  /// Hands the kernel a block-quantised weight itself, and not its dequantised copy, wherever targets can read that.
  void keepBlocksPacked() {
    Kernel& kernel = call_.kernel;
    for (int index = 0; index < std::ssize(kernel.terms); ++index) {
      const Term& term = kernel.terms[index];
      if (term.kind != Term::Kind::Load) continue;
      const std::optional<NodeId> blocks = blocksUnder(graph_, underReshapes(graph_, call_.arguments[term.argument]));
      const bool multiplied = std::ranges::any_of(kernel.terms, [&](const Term& other) {
        return other.kind == Term::Kind::MatMul && std::ranges::count(other.operands, index) > 0;
      });
      if (!blocks || (multiplied && !readsPanels(term, graph_.nodes[*blocks].type.shape))) continue;
      call_.arguments[term.argument] = *blocks;
      kernel.arguments[term.argument].type = graph_.nodes[*blocks].type;
    }
    if (blockWeightsOf(kernel))
      kernel.terms[matMulOver(kernel, Role::Inner)].rounds = std::ranges::any_of(group_.slots, &Slot::rounds);
  }

  int addArgument(NodeId id) {
    TensorType type = graph_.nodes[id].type;
    if (group_.family != Family::Fallback) type.shape = {type.count()};
    call_.kernel.arguments.push_back({type, graph_.nodes[id].constant});
    call_.arguments.push_back(id);
    return static_cast<int>(call_.arguments.size()) - 1;
  }

  /// A matmul's operand has an argument of its own, so that a target can pack it.
  int argumentFor(const Slot& slot) {
    if (slot.stored) return addArgument(slot.node);
    const NodeId id = underReshapes(graph_, slot.node);
    if (!shared_.contains(id)) shared_[id] = addArgument(id);
    return shared_[id];
  }

  int termOf(int index) {
    if (group_.slots[index].same >= 0) index = group_.slots[index].same;
    if (written_.contains(index)) return written_[index];
    const Slot& slot = group_.slots[index];
    Term term = slot.term;
    for (int& operand : term.operands) operand = termOf(operand);
    if (term.kind != Term::Kind::Load) {
      term.layout = {};
    } else if (const Tensor* literal = literalOf(graph_.nodes[slot.node]); literal && !slot.stored) {
      call_.literals[static_cast<int>(call_.kernel.terms.size())] = slot.node;
      term = isFloat(term.type)
                 ? Term{.kind = Term::Kind::Float, .type = term.type, .floating = literal->doubles()[0]}
                 : Term{.kind = Term::Kind::Integer, .type = term.type, .integer = literal->integers()[0]};
    } else {
      term.argument = argumentFor(slot);
    }
    return written_[index] = place(std::move(term));
  }

  /// Appends the term, unless it repeats a load.
  int place(Term term) {
    std::vector<Term>& terms = call_.kernel.terms;
    const auto found = std::ranges::find_if(terms, [&](const Term& other) {
      return term.kind == Term::Kind::Load && other.kind == Term::Kind::Load && term.argument == other.argument &&
             term.layout == other.layout && term.operands.empty() && other.operands.empty();
    });
    if (found != terms.end()) return static_cast<int>(found - terms.begin());
    terms.push_back(std::move(term));
    return static_cast<int>(terms.size()) - 1;
  }

  const Graph& graph_;
  const Group& group_;
  KernelCall call_;
  std::map<NodeId, int> shared_;
  std::map<int, int> written_;
};

std::string textWithoutLiterals(Kernel kernel) {
  for (Term& term : kernel.terms) {
    term.floating = 0;
    term.integer = 0;
  }
  return canonicalText(kernel);
}

void makeArgument(KernelCall& call, int literal) {
  Kernel& kernel = call.kernel;
  const DType type = kernel.terms[literal].type;
  kernel.terms[literal] = {.kind = Term::Kind::Load,
                           .type = type,
                           .argument = static_cast<int>(kernel.arguments.size()) - 1,
                           .layout = {0, Shape(kernel.axes.size())}};
  kernel.arguments.insert(kernel.arguments.end() - 1, {{type, {1}}, true});
  call.arguments.insert(call.arguments.end() - 1, call.literals.at(literal));
}

}  // namespace

KernelCall callOf(const Graph& graph, const Group& group) { return CallWriter(graph, group).write(); }

void shareKernels(std::vector<KernelCall>& calls) {
  std::map<std::string, std::vector<KernelCall*>> alike;
  for (KernelCall& call : calls) alike[textWithoutLiterals(call.kernel)].push_back(&call);
  for (const auto& [text, members] : alike) {
    for (const auto& [term, node] : members[0]->literals) {
      const Term first = members[0]->kernel.terms[term];
      const auto agrees = [&first, index = term](const KernelCall* other) {
        return other->kernel.terms[index].floating == first.floating &&
               other->kernel.terms[index].integer == first.integer;
      };
      if (std::ranges::all_of(members, agrees)) continue;
      for (KernelCall* call : members) makeArgument(*call, term);
    }
  }
}

}  // namespace temper
