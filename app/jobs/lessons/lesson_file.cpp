#include "app/jobs/lessons/lesson_file.h"

#include <fmt/ranges.h>

#include <set>

#include "backends/targets.h"
#include "core/import/json_file.h"
#include "core/import/mapped_file.h"
#include "core/import/messages.h"
#include "search/strategy.h"

namespace temper::jobs {
namespace {

using nlohmann::json;
using CellKind = Landscape::Cell::State;

constexpr int kLessonVersion = 1;
constexpr int kMostBred = 12'000;
constexpr size_t kMostValues = 256;  // Along one axis.

/// A value of the file, which knows its key.
class Field {
public:
  Field(const json& value, std::string key) : value_(value), key_(std::move(key)) {}

  template <typename... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
    throw InputError("{} {}", key_.empty() ? "a lesson" : inQuotes(key_),
                     fmt::format(format, std::forward<Args>(args)...));
  }

  const Field& withKeys(std::initializer_list<std::string_view> known) const {
    for (const auto& [name, part] : members()) {
      if (std::ranges::count(known, name) == 0)
        part.refuse("is no key of a lesson. Here it has {}", fmt::join(known, ", "));
    }
    return *this;
  }

  bool has(const char* name) const { return value_.contains(name); }
  bool isText() const { return value_.is_string(); }
  bool isNull() const { return value_.is_null(); }

  Field operator[](const char* name) const {
    if (!has(name)) Field(value_, keyOf(name)).refuse("is missing");
    return {value_[name], keyOf(name)};
  }

  std::vector<std::pair<std::string, Field>> members() const {
    if (!value_.is_object()) refuse("must be an object");
    std::vector<std::pair<std::string, Field>> all;
    for (const auto& [name, part] : value_.items()) all.emplace_back(name, Field(part, keyOf(name)));
    return all;
  }

  std::vector<Field> list(size_t least, size_t most) const {
    if (!value_.is_array() || value_.size() < least || value_.size() > most)
      least == most ? refuse("must be a list of {}", most) : refuse("must be a list of {} to {}", least, most);
    std::vector<Field> all;
    for (const json& part : value_) all.emplace_back(part, fmt::format("{}[{}]", key_, all.size()));
    return all;
  }

  std::string text(size_t mostCharacters = kLongestLessonTitle) const {
    if (!isText()) refuse("must be text");
    const auto& text = value_.get_ref<const std::string&>();
    const auto startsCharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0) != 0x80; };
    if (std::cmp_greater(std::ranges::count_if(text, startsCharacter), mostCharacters))
      refuse("is longer than {} characters", mostCharacters);
    return text;
  }

  double number(double low, double high) const {
    if (!value_.is_number() || value_ < low || value_ > high) refuse("must be a number from {} to {}", low, high);
    return value_;
  }

  int64_t whole(int64_t low, int64_t high) const {
    const double number = value_.is_number() ? value_.get<double>() : NAN;
    if (number != std::trunc(number) || number < static_cast<double>(low) || number > static_cast<double>(high))
      refuse("must be a whole number from {} to {}", low, high);
    return static_cast<int64_t>(number);
  }

  bool flag() const {
    if (!value_.is_boolean()) refuse("must be true or false");
    return value_;
  }

  KnobValue knobValue() const {
    constexpr int64_t kLargest = int64_t{1} << 53;
    return isText() ? KnobValue(text()) : KnobValue(whole(-kLargest, kLargest));
  }

  /// Numbers and switches need no quotes.
  OptionTexts texts() const {
    OptionTexts all;
    for (const auto& [name, part] : members()) {
      const json& value = part.value_;
      all[name] = value.is_boolean()  ? textOf(OptionValue(value.get<bool>()))
                  : value.is_number() ? value.dump()
                                      : part.text();
    }
    return all;
  }

  /// Puts its key before the message of an InputError.
  template <typename Work>
  auto checked(Work work) const {
    return within([this] { return inQuotes(key_); }, work);
  }

private:
  std::string keyOf(const std::string& name) const { return key_.empty() ? name : key_ + '.' + name; }

  const json& value_;
  std::string key_;
};

Knob axisIn(const Field& field) {
  Knob knob{.name = field.withKeys({"name", "values", "ordered"})["name"].text(),
            .ordinal = !field.has("ordered") || field["ordered"].flag()};
  if (knob.name.empty()) field["name"].refuse("is empty");
  for (const Field& value : field["values"].list(2, kMostValues)) {
    if (std::ranges::count(knob.values, value.knobValue()) > 0) value.refuse("is there twice");
    knob.values.push_back(value.knobValue());
  }
  return knob;
}

/// Row by row.
std::vector<Field> cellsIn(const Field& field, const Landscape& landscape) {
  std::vector<Field> cells;
  for (const Field& row : field.list(landscape.rows(), landscape.rows()))
    std::ranges::copy(row.list(landscape.columns(), landscape.columns()), std::back_inserter(cells));
  return cells;
}

MeasuredLandscape landscapeIn(const Field& field) {
  field.withKeys({"subject", "target", "device", "threads", "simulated", "across", "up", "fixed", "ms", "kl"});
  Landscape landscape{axisIn(field["across"]), axisIn(field["up"])};
  if (landscape.across.name == landscape.up.name) field["up"].refuse("has the name of the other axis");
  if (field.has("fixed")) {
    Schedule& fixed = landscape.fixed.emplace();
    for (const auto& [name, value] : field["fixed"].members()) fixed[name] = value.knobValue();
  }
  for (const Field& time : cellsIn(field["ms"], landscape)) {
    Landscape::Cell cell{.schedule = landscape.placeOf(static_cast<int>(landscape.cells.size()))};
    if (time.isText() && time.text() != "failed") time.refuse("must be a time, \"failed\" or null");
    cell.state = time.isNull() ? CellKind::Illegal : time.isText() ? CellKind::Failed : CellKind::Timed;
    if (cell.state == CellKind::Timed) cell.ms = time.number(1e-9, 1e9);
    landscape.cells.push_back(std::move(cell));
  }
  if (!landscape.optimum()) field["ms"].refuse("has no time");
  for (size_t index = 0; const Field& loss : field.has("kl") ? cellsIn(field["kl"], landscape) : std::vector<Field>()) {
    if (Landscape::Cell& cell = landscape.cells[index++]; cell.state == CellKind::Timed)
      cell.loss = loss.number(0, 1e9);
  }
  const Device device{.name = field["device"].text(),
                      .threads = static_cast<int>(field["threads"].whole(0, INT32_MAX)),
                      .timing = field["simulated"].flag() ? Timing::Simulated : Timing::Measured};
  const std::string target = field["target"].text();
  const std::vector knobs{landscape.across, landscape.up};
  return {std::move(landscape),
          knobs,
          field["subject"].text(),
          {field["target"].checked([&] { return TargetName(target); }), device}};
}

LessonSearches searchesIn(const Field& file) {
  LessonSearches searches{.common = file.has("options") ? file["options"].texts() : OptionTexts(),
                          .trials = file["trials"].whole(2, kMostLessonTrials)};
  for (const auto& [name, text] : searches.common) {
    const auto declares = [&name = name](const StrategyKind& kind) {
      return std::ranges::count(kind.options, name, &Option::name) > 0;
    };
    const auto kind = std::ranges::find_if(strategyKinds(), declares);
    if (kind == strategyKinds().end()) file["options"][name.c_str()].refuse("is no strategy's option");
    file["options"].checked([&, given = OptionTexts{{name, text}}] { parseOptions(kind->options, given); });
  }
  for (const Field& search : file["searches"].list(0, kMostLessonSearches)) {
    search.withKeys({"name", "strategy", "options"});
    const StrategyConfig& config = searches.configs.emplace_back(
        StrategyConfig{search.has("name") ? search["name"].text() : "", search["strategy"].text(),
                       search.has("options") ? search["options"].texts() : OptionTexts()});
    search.checked([&] {
      const Options options = parseOptions(strategyNamed(config.strategy).options,
                                           searches.settingsOf(searches.configs.size() - 1, 0).options);
      if (options.contains("generations") &&
          countIn(options, "population") * (1 + countIn(options, "generations")) > kMostBred)
        throw InputError("a lesson shows at most {} schedules in all the generations of a batch", kMostBred);
    });
  }
  return searches;
}

json knobValueJson(const KnobValue& value) {
  return std::visit([](const auto& held) { return json(held); }, value);
}

nlohmann::ordered_json axisJson(const Knob& knob) {
  json values;
  for (const KnobValue& value : knob.values) values.push_back(knobValueJson(value));
  return {{"name", knob.name}, {"values", values}, {"ordered", knob.ordinal}};
}

/// A list of rows, each on a line of its own.
template <typename ValueOf>
std::string rowsText(const Landscape& landscape, ValueOf valueOf) {
  std::vector<json> rows(landscape.rows());
  for (int index = 0; const Landscape::Cell& cell : landscape.cells)
    rows[index++ / landscape.columns()].push_back(valueOf(cell));
  std::vector<std::string> lines;
  for (const json& row : rows) lines.push_back(row.dump());
  return fmt::format("[\n      {}\n    ]", fmt::join(lines, ",\n      "));
}

/// An object with a line for each member.
class ObjectText {
public:
  explicit ObjectText(std::string indent) : indent_(std::move(indent)) {}

  void add(const char* key, const nlohmann::ordered_json& value) {
    addText(key, value.dump(-1, ' ', false, json::error_handler_t::replace));
  }
  void addText(const char* key, const std::string& text) {
    lines_.push_back(fmt::format("{}  \"{}\": {}", indent_, key, text));
  }
  std::string text() const { return fmt::format("{{\n{}\n{}}}", fmt::join(lines_, ",\n"), indent_); }

private:
  std::string indent_;
  std::vector<std::string> lines_;
};

std::string landscapeText(const MeasuredLandscape& measured) {
  const auto& [landscape, knobs, subject, machine] = measured;
  ObjectText object("  ");
  object.add("subject", subject);
  object.add("target", machine.target.shortText());
  object.add("device", machine.device.name);
  object.add("threads", machine.device.threads);
  object.add("simulated", machine.device.timing == Timing::Simulated);
  object.add("across", axisJson(landscape.across));
  object.add("up", axisJson(landscape.up));
  if (landscape.fixed) {
    json fixed = json::object();
    for (const auto& [name, value] : *landscape.fixed) fixed[name] = knobValueJson(value);
    object.add("fixed", fixed);
  }
  object.addText(
      "ms", rowsText(landscape, [](const Landscape::Cell& cell) {
        return cell.state == CellKind::Timed ? json(cell.ms) : cell.state == CellKind::Failed ? json("failed") : json();
      }));
  if (landscape.hasLosses())
    object.addText(
        "kl", rowsText(landscape, [](const Landscape::Cell& cell) { return cell.loss ? json(*cell.loss) : json(); }));
  return object.text();
}

}  // namespace

Lesson lessonIn(std::string_view text) {
  const json whole = parseJson(text);
  const Field file(whole, "");
  if (file.has("version") && file["version"].whole(1, INT32_MAX) > kLessonVersion)
    file["version"].refuse("is that of a later Temper");
  file.withKeys({"version", "title", "text", "workload", "target", "knobs", "across", "up", "landscape", "searches",
                 "options", "trials", "seed", "start", "max_kl", "exercise", "claims"});
  Lesson lesson{.title = file["title"].text(),
                .text = file.has("text") ? file["text"].text(kLongestLessonText) : "",
                .settings = {.searches = searchesIn(file),
                             .seed = static_cast<uint64_t>(file.has("seed") ? file["seed"].whole(0, INT32_MAX) : 0),
                             .exercise = file.has("exercise") && file["exercise"].flag()}};
  if (!file.has("landscape")) {
    for (const char* key : {"start", "max_kl"}) {
      if (file.has(key)) file[key].refuse("needs a \"landscape\"");
    }
    lesson.workload = file["workload"].text();
    const std::string target = file["target"].text();
    lesson.target = file["target"].checked([&] { return TargetName(target); });
    if (!isNpu(lesson.target))
      file["target"].refuse("must be an NPU. For another target, save the lesson from the window");
    lesson.slice = {"", file["across"].text(), file["up"].text(),
                    file.has("knobs") ? file["knobs"].texts() : OptionTexts()};
    return lesson;
  }
  for (const char* key : {"workload", "target", "knobs", "across", "up"}) {
    if (file.has(key)) file[key].refuse("has no use beside a \"landscape\"");
  }
  const Landscape& landscape = lesson.stored.emplace(landscapeIn(file["landscape"])).landscape;
  if (file.has("max_kl")) {
    lesson.settings.lossLimit = file["max_kl"].number(1e-9, 1e9);
    if (!landscape.hasLosses()) file["max_kl"].refuse("needs \"landscape.kl\"");
    if (!landscape.withLossLimit(lesson.settings.lossLimit).optimum()) file["max_kl"].refuse("is below every cell's");
  }
  if (file.has("start")) {
    Schedule place;
    for (const auto& [name, value] : file["start"].members()) place[name] = value.knobValue();
    lesson.settings.start = landscape.cellOf(place);
    if (!lesson.settings.start || !landscape.withLossLimit(lesson.settings.lossLimit).allows(*lesson.settings.start))
      file["start"].refuse("is no cell that a search can start from");
  }
  return lesson;
}

Lesson readLesson(const std::filesystem::path& path) {
  return within([&] { return path.string(); }, [&] { return lessonIn(MappedFile(path).bytes()); });
}

void requireAxes(const Lesson& lesson, const MeasuredLandscape& measured) {
  std::vector<std::string> names;
  for (const Knob& knob : measured.knobs) {
    if (knob.values.size() > 1) names.push_back(knob.name);
  }
  for (const auto& [key, name] : {std::pair("across", lesson.slice.across), {"up", lesson.slice.up}}) {
    if (std::ranges::count(names, name) == 0)
      throw InputError("\"{}\" must be one of the kernel's knobs: {}", key, fmt::join(names, ", "));
  }
  if (lesson.slice.across == lesson.slice.up) throw InputError("\"up\" has the name of the other axis");
}

std::string fileTextOf(const Lesson& lesson) {
  const LessonSettings& settings = lesson.settings;
  ObjectText object("");
  object.add("version", kLessonVersion);
  object.add("title", lesson.title);
  object.add("text", lesson.text);
  auto searches = nlohmann::ordered_json::array();
  for (const StrategyConfig& config : settings.searches.configs)
    searches.push_back({{"name", config.name}, {"strategy", config.strategy}, {"options", config.options}});
  object.add("searches", searches);
  object.add("options", settings.searches.common);
  object.add("trials", settings.searches.trials);
  object.add("seed", settings.seed);
  object.add("exercise", settings.exercise);
  if (settings.lossLimit) object.add("max_kl", *settings.lossLimit);
  if (settings.start) {
    json start;
    for (const auto& [name, value] : lesson.stored.value().landscape.placeOf(*settings.start))
      start[name] = knobValueJson(value);
    object.add("start", start);
  }
  object.addText("landscape", landscapeText(lesson.stored.value()));
  return object.text() + '\n';
}

}  // namespace temper::jobs
