#include "app/gui/models/folded_graph.h"

#include <algorithm>

namespace temper::gui {
namespace {

constexpr int kLongestLayer = 2000;

class RepeatFinder {
public:
  explicit RepeatFinder(const Diagram& diagram) : diagram_(diagram) {
    std::map<std::tuple<Box::Kind, std::string, std::string>, int> known;
    for (const Box& box : diagram)
      kinds_.push_back(known.try_emplace({box.kind, box.op, box.type}, static_cast<int>(kinds_.size())).first->second);
  }

  /// The repeat that hides the most boxes, and then those before and after it.
  void find(int begin, int end, std::vector<Repeat>& found) const {
    Repeat best;
    for (int length = 2; length <= std::min((end - begin) / 2, kLongestLayer); ++length) {
      for (int start = begin, next = begin; start + length < end; start = ++next) {
        while (next + length < end && kinds_[next] == kinds_[next + length]) ++next;
        const int copies = 1 + (next - start) / length;
        if ((copies - 1) * length <= (best.copies - 1) * best.length) continue;
        if (const auto first = neatestStart({start, length, copies}, (next - start) % length))
          best = {*first, length, copies};
      }
    }
    if (best.copies < 2) return;
    find(begin, best.first, found);
    found.push_back(best);
    find(best.first + best.length * best.copies, end, found);
  }

private:
  /// Where the fewest results pass from one copy to the next, if any do.
  std::optional<int> neatestStart(Repeat repeat, int slack) const {
    std::optional<int> neatest;
    size_t fewest = 0;
    for (int first = repeat.first; first <= repeat.first + slack; ++first) {
      const int second = first + repeat.length;
      std::set<int> passed;
      for (const Box& box : std::span(diagram_).subspan(second, repeat.length)) {
        for (const int input : box.inputs) {
          if (input >= first && input < second) passed.insert(input);
        }
      }
      if (passed.empty() || (neatest && passed.size() >= fewest)) continue;
      neatest = first;
      fewest = passed.size();
    }
    return neatest;
  }

  const Diagram& diagram_;
  std::vector<int> kinds_;
};

}  // namespace

std::vector<Repeat> repeatsIn(const Diagram& diagram) {
  std::vector<Repeat> found;
  RepeatFinder(diagram).find(0, static_cast<int>(diagram.size()), found);
  return found;
}

FoldedGraph foldGraph(const Diagram& diagram, std::span<const Repeat> repeats, const std::set<int>& closed) {
  FoldedGraph foldedGraph;
  std::vector<int> nodeOf(diagram.size());
  std::vector<int> copyOf(diagram.size());
  std::set<std::pair<int, int>> joined;
  for (int box = 0, repeat = 0; box < std::ssize(diagram); ++box) {
    const auto endOf = [](const Repeat& each) { return each.first + each.length * each.copies; };
    if (repeat < std::ssize(repeats) && box == endOf(repeats[repeat])) ++repeat;
    const bool inside = repeat < std::ssize(repeats) && box >= repeats[repeat].first;
    const bool shut = inside && closed.contains(repeat);
    int original = box;
    if (inside) {
      const auto [copy, place] = std::div(box - repeats[repeat].first, repeats[repeat].length);
      copyOf[box] = copy;
      original = repeats[repeat].first + (shut ? 0 : place);
    }
    if (original == box) {
      nodeOf[box] = static_cast<int>(foldedGraph.nodes.size());
      foldedGraph.nodes.push_back({.repeat = inside ? std::optional(repeat) : std::nullopt, .closed = shut});
    }
    const int node = nodeOf[box] = nodeOf[original];
    foldedGraph.nodes[node].boxes.push_back(box);
    for (const int input : diagram[box].inputs) {
      const bool fromEarlierCopy = inside && input >= repeats[repeat].first && copyOf[input] != copyOf[box];
      if (fromEarlierCopy || nodeOf[input] == node || !joined.emplace(nodeOf[input], node).second) continue;
      foldedGraph.edges.push_back({nodeOf[input], node, input});
    }
  }
  return foldedGraph;
}

}  // namespace temper::gui
