#include "search/evolution.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "search/cost_model.h"
#include "search/moves.h"
#include "search/random_search.h"

namespace temper {
namespace {

constexpr int kAttempts = 8;  // At making a legal child.

struct EvolutionSettings {
  explicit EvolutionSettings(const Options& options)
      : population(countIn(options, "population")),
        generations(countIn(options, "generations")),
        batch(countIn(options, "batch")),
        elite(numberIn(options, "elite")),
        pressure(numberIn(options, "pressure")),
        mutation(numberIn(options, "mutation")),
        tileMoves(numberIn(options, "tile_moves")),
        crossover(numberIn(options, "crossover")),
        randomShare(numberIn(options, "random_share")) {}

  int population;
  int generations;
  int batch;
  double elite;
  double pressure;
  double mutation;
  double tileMoves;
  double crossover;
  double randomShare;
};

struct Individual {
  Bred bred;
  std::optional<int> ancestor;  ///< The trial that it descends from.
  int generation = 0;
};

/// Ansor moves a factor from one level of a tiling to another. Here a size takes a step or more, and half the time
/// another size takes one the opposite way.
void moveTiles(const Space& space, Point& point, std::mt19937_64& random) {
  std::vector<size_t> sizes;
  for (size_t axis = 0; axis < point.size(); ++axis) {
    if (space.knobs[axis].ordinal && space.knobs[axis].values.size() > 1) sizes.push_back(axis);
  }
  if (sizes.empty()) {
    mutate(space, point, random);
    return;
  }
  shuffle(sizes, random);
  sizes.resize(std::min<size_t>(sizes.size(), 1 + below(2, random)));
  int step = below(2, random) == 0 ? -1 : 1;
  for (const size_t axis : sizes) {
    const int room = step < 0 ? point[axis] : static_cast<int>(space.knobs[axis].values.size()) - 1 - point[axis];
    if (room > 0) point[axis] += step * (1 + below(room, random));
    step = -step;
  }
}

class Evolution final : public Strategy {
public:
  Evolution(const EvolutionSettings& settings, std::shared_ptr<CostModel> model, uint64_t seed)
      : settings_(settings), model_(std::move(model)), random_(seed) {}

  std::optional<Proposal> ask(const History& history, double /*progress*/) override {
    std::erase_if(batch_, [&](const Proposal& proposal) { return history.tried(proposal.point); });
    generations_.clear();
    // A question with no answer is not replayed, so it must leave the shared model as it is.
    std::optional<Proposal> drawn = proposeAtRandom(history, random_);
    if (!drawn || uniform(random_) < settings_.randomShare) return drawn;
    if (batch_.empty()) modelReady_ = model_->update(random_);
    if (batch_.empty() && modelReady_) evolve(history);
    return batch_.empty() ? drawn : batch_.front();
  }

  std::vector<Point> foresee(const History& /*history*/, int count) const override {
    std::vector<Point> points;
    for (size_t next = 1; next < batch_.size() && std::ssize(points) < count; ++next)
      points.push_back(batch_[next].point);
    return points;
  }

  Insight insight(const History& history, std::span<const Point> points) const override {
    Insight insight{.generations = generations_, .warmingUp = !modelReady_};
    for (const Proposal& proposal : batch_) insight.batch.push_back(proposal.point);
    if (modelReady_ && kernel_)
      std::ranges::copy(model_->predict(*kernel_, history.space(), points), std::back_inserter(insight.belief));
    return insight;
  }

  void tell(const History& history) override { model_->learn(kernelOf(history), history); }

private:
  struct Rated {
    float score = 0;
    std::optional<int> ancestor;
    int generation = 0;
  };
  using Ratings = std::map<Point, Rated>;

  int kernelOf(const History& history) {
    if (!kernel_) kernel_ = model_->addKernel(history.space());
    return *kernel_;
  }

  /// Fills the batch with the best untried points that any generation held.
  void evolve(const History& history) {
    Ratings ratings;
    std::vector<Individual> population = initialPopulation(history);
    if (population.empty()) return;
    rate(history, population, ratings);
    for (int generation = 1; generation <= settings_.generations; ++generation) {
      population = offspring(history, population, ratings, generation);
      rate(history, population, ratings);
    }

    std::vector<float> scores;
    for (const Bred& bred : generations_.back()) scores.push_back(bred.score);
    std::ranges::sort(scores);

    std::vector<const Ratings::value_type*> untried;
    for (const auto& entry : ratings) {
      if (!history.tried(entry.first)) untried.push_back(&entry);
    }
    // Trees give many points one score, and the map's order must not decide among them.
    shuffle(untried, random_);
    std::ranges::stable_sort(untried, std::greater(), [](const auto* entry) { return entry->second.score; });
    untried.resize(std::min<size_t>(untried.size(), settings_.batch));
    for (const auto* entry : untried) {
      const auto& [point, rated] = *entry;
      batch_.push_back(
          {.point = point,
           .reason = {
               .move = Move::Evolve,
               .detail = rated.ancestor ? describeMove(history.space(), history.pointOf(*rated.ancestor), point) : "",
               .parent = rated.ancestor,
               .state = {{"predicted", rated.score},
                         {"generation", rated.generation},
                         {"population_low", scores[scores.size() / 10]},
                         {"population_median", scores[scores.size() / 2]},
                         {"population_high", scores[scores.size() * 9 / 10]}}}});
    }
  }

  std::vector<Individual> initialPopulation(const History& history) {
    std::vector<Individual> population;
    for (const int number : history.ranking()) {
      if (static_cast<double>(population.size()) >= settings_.elite * settings_.population) break;
      if (history.legal(history.pointOf(number))) population.push_back({{history.pointOf(number)}, number});
    }
    while (std::ssize(population) < settings_.population) {
      std::optional<Point> point = history.sampleUntried(random_);
      if (!point) break;
      population.push_back({{std::move(*point)}});
    }
    return population;
  }

  void rate(const History& history, const std::vector<Individual>& population, Ratings& ratings) {
    std::vector<Point> fresh;
    for (const auto& [bred, ancestor, generation] : population) {
      if (ratings.try_emplace(bred.point, Rated{0, ancestor, generation}).second) fresh.push_back(bred.point);
    }
    const std::vector<float> scores = model_->predict(kernelOf(history), history.space(), fresh);
    for (size_t index = 0; index < fresh.size(); ++index) ratings[fresh[index]].score = scores[index];
    Generation& rated = generations_.emplace_back();
    for (const Individual& individual : population)
      rated.emplace_back(individual.bred).score = ratings.at(individual.bred.point).score;
  }

  std::vector<Individual> offspring(const History& history, const std::vector<Individual>& parents,
                                    const Ratings& ratings, int generation) {
    constexpr float kLeastScore = 1e-3F;
    std::vector<double> wheel;
    wheel.reserve(parents.size());
    for (const Individual& parent : parents) {
      wheel.push_back(std::pow(std::max(ratings.at(parent.bred.point).score, kLeastScore), settings_.pressure));
    }
    std::partial_sum(wheel.begin(), wheel.end(), wheel.begin());
    const auto pick = [&] {
      return static_cast<int>(std::ranges::lower_bound(wheel, uniform(random_) * wheel.back()) - wheel.begin());
    };

    std::vector<Individual> children;
    while (std::ssize(children) < settings_.population) {
      const int parent = pick();
      children.push_back({childOf(history, parents, parent, pick()), parents[parent].ancestor, generation});
    }
    return children;
  }

  Bred childOf(const History& history, std::span<const Individual> parents, int first, int second) {
    const Point& parent = parents[first].bred.point;
    const Point& mate = parents[second].bred.point;
    const Space& space = history.space();
    const bool crosses = uniform(random_) < settings_.crossover;
    const bool mutates = uniform(random_) < settings_.mutation;
    for (int attempt = 0; attempt < kAttempts && (crosses || mutates); ++attempt) {
      Point child = crosses ? crossed(parent, mate, random_) : parent;
      if (mutates && uniform(random_) < settings_.tileMoves) {
        moveTiles(space, child, random_);
      } else if (mutates) {
        mutate(space, child, random_);
      }
      if (child != parent && history.legal(child))
        return {.point = child,
                .parent = first,
                .mate = crosses ? std::optional(second) : std::nullopt,
                .mutated = mutates};
    }
    return {.point = parent, .parent = first};
  }

  EvolutionSettings settings_;
  std::shared_ptr<CostModel> model_;
  std::mt19937_64 random_;
  std::optional<int> kernel_;
  std::deque<Proposal> batch_;
  bool modelReady_ = false;
  std::vector<Generation> generations_;  ///< That the latest question bred.
};

StrategyMaker prepare(const Options& options) {
  const auto model =
      std::make_shared<CostModel>(CostModel::Settings{.trees = {.depth = countIn(options, "depth"),
                                                                .eta = numberIn(options, "eta"),
                                                                .trees = countIn(options, "trees"),
                                                                .leastGain = numberIn(options, "gamma"),
                                                                .columnShare = numberIn(options, "feature_share")},
                                                      .warmUp = countIn(options, "warm_up"),
                                                      .growth = numberIn(options, "retrain")});
  return [model, settings = EvolutionSettings(options)](uint64_t seed) {
    return std::make_unique<Evolution>(settings, model, seed);
  };
}

}  // namespace

StrategyKind evolutionKind() {
  // The defaults of TVM's auto_scheduler, in search_policy.py and cost_model/xgb_model.py.
  const OptionTexts ansor{
      {"population", "2048"},   {"generations", "4"}, {"batch", "64"},       {"elite", "0.2"},
      {"pressure", "1"},        {"mutation", "0.85"}, {"tile_moves", "0.9"}, {"crossover", "0"},
      {"random_share", "0.05"}, {"warm_up", "100"},   {"retrain", "0"},      {"depth", "10"},
      {"eta", "0.2"},           {"trees", "10000"},   {"gamma", "0.001"},    {"feature_share", "1"}};
  return {
      .name = "evolutionary",
      .title = "Evolution",
      .help = "Breeds schedules on an XGBoost model's predictions, and measures the most promising.",
      .options = {{.name = "preset",
                   .help = "Whose defaults the other options have: Temper's, or those that Ansor publishes.",
                   .fallback = std::string("temper"),
                   .choices = {{"temper"}, {"ansor", ansor}}},
                  {"population", "Schedules in each generation.", int64_t{96}, 1, 100'000},
                  {"generations", "Generations that are bred for each batch.", int64_t{2}, 0, 1000},
                  {"batch", "Schedules that are measured from each round of breeding.", int64_t{4}, 1, 10'000},
                  {"elite", "The greatest share of the first generation that is the fastest trials.", 0.2, 0, 1},
                  {"pressure", "Parents are drawn in proportion to this power of their predicted speed.", 4.0, 0, 50},
                  {"mutation", "The chance that a child is mutated.", 0.85, 0, 1},
                  {"tile_moves", "The share of mutations that trade sizes. The rest draw one knob afresh.", 0.1, 0, 1},
                  {"crossover", "The chance that a child has two parents.", 0.1, 0, 1},
                  {"random_share", "The share of trials that are drawn at random.", 0.12, 0, 1},
                  {"warm_up", "Trials, over all kernels, before the model is used.", int64_t{12}, 1, 100'000},
                  {"retrain", "The model is trained again when the trials have grown by this share.", 0.03, 0, 10},
                  {"trees", "The most trees in the model.", int64_t{20}, 1, 10'000},
                  {"depth", "The most levels of a tree.", int64_t{6}, 1, 20},
                  {"eta", "The learning rate.", 0.35, 0.001, 1},
                  {"gamma", "The least gain for which a tree splits.", 0.0, 0, 1},
                  {"feature_share", "The share of the features that each split chooses from.", 0.5, 0.01, 1}},
      .prepare = prepare};
}

}  // namespace temper
