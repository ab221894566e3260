#include "app/gui/models/project_model.h"

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "core/project/model_time.h"

namespace temper::gui {

GridColumn ProjectModel::columnAt(int column) {
  return std::array<GridColumn, kColumns>{{{tr("Model and run")}, {tr("Status")}, {tr("Latency"), "ms"}}}.at(column);
}

ProjectModel::Node ProjectModel::nodeOf(const ModelRecord& model) {
  const QString dimensions = Text::of(model.dimensions);
  return {Focus::onModel(model.id),
          {{{Text::joined({toQString(model.name),
                           model.recorded()     ? tr("recorded")
                           : model.userKernel() ? "Python"
                           : model.hasCode()    ? Text::precision(model.precision)
                                                : QString(),
                           model.planSpace ? tr("search")
                           : model.chosen  ? tr("chosen plan")
                           : model.planned ? tr("other plan")
                                           : QString(),
                           dimensions})}}},
          toQString(model.source) + '\n' + dimensions};
}

ProjectModel::Node ProjectModel::nodeOf(const RunRecord& run, bool isBaseline) {
  const QString name = run.comparisonSlot && run.name.empty()
                           ? tr("%1, seed %2").arg(Text::runName(run)).arg(run.settings.seed)
                           : Text::runName(run);
  const GridCell status{.text = isBaseline ? tr("baseline") : Text::status(run),
                        .textColor = run.status == RunStatus::Failed ? failureColor() : QColor(),
                        .bold = isBaseline};
  const QStringList lines{name,
                          Text::of(run.machine),
                          Text::trials(run.trials),
                          tr("Started %1").arg(Text::moment(run.started)),
                          toQString(run.message),
                          toQString(run.note)};
  return {Focus::onRun(run.id),
          {{{.text = Text::joined({name, run.comparisonSlot ? QString() : Text::target(run.machine.target)}),
             .color = colorOfStrategy(run.settings.strategy)},
            status,
            GridCell::time(tunedMsOf(run))}},
          lines.join('\n')};
}

ProjectModel::Node ProjectModel::nodeOf(const ProfileRecord& profile) {
  return {Focus::onProfile(profile.id),
          {{{.text = Text::joined({profile.schedules == ScheduleSet::Best
                                       ? tr("Profile")
                                       : tr("Profile, %1").arg(Text::schedules(profile.schedules)),
                                   Text::target(profile.machine.target)}),
             .color = faintColor()},
            {Text::timing(profile.machine.device)},
            GridCell::time(profile.latencyMs)}},
          Text::of(profile.machine) + '\n' + Text::moment(profile.created)};
}

void ProjectModel::setCatalog(const Catalog& catalog, std::optional<RunId> baseline) {
  std::vector<Node> nodes(1);
  std::map<std::pair<Focus::Kind, int64_t>, size_t> places;
  const auto add = [&](Node node, std::optional<Focus> owner) {
    if (owner && !places.contains({owner->kind, owner->id})) return;
    node.parent = owner ? places.at({owner->kind, owner->id}) : 0;
    node.row = static_cast<int>(nodes[node.parent].children.size());
    nodes[node.parent].children.push_back(places[{node.focus.kind, node.focus.id}] = nodes.size());
    nodes.push_back(std::move(node));
  };
  for (const ModelRecord& model : catalog.models) add(nodeOf(model), std::nullopt);
  for (const RunRecord& run : catalog.runs) {
    if (!run.comparisonSlot) add(nodeOf(run, run.id == baseline), Focus::onModel(run.model));
  }
  for (const ProfileRecord& profile : catalog.profiles) {
    if (!profile.run) add(nodeOf(profile), Focus::onModel(profile.model));
  }
  for (const ComparisonRecord& comparison : catalog.comparisons) {
    add({Focus::onComparison(comparison.id),
         {{{Text::joined({tr("Comparison %1").arg(comparison.id), Text::target(comparison.target)})}}},
         Text::target(comparison.target)},
        Focus::onModel(comparison.model));
  }
  for (const RunRecord& run : catalog.runs) {
    if (run.comparisonSlot) add(nodeOf(run, run.id == baseline), Focus::onComparison(run.comparisonSlot->comparison));
  }

  if (!std::ranges::equal(nodes, nodes_, {}, &Node::focus, &Node::focus)) {
    beginResetModel();
    nodes_ = std::move(nodes);
    return endResetModel();
  }
  std::swap(nodes, nodes_);
  for (size_t node = 1; node < nodes.size(); ++node) {
    if (nodes[node].cells != nodes_[node].cells) emit dataChanged(indexOfNode(node), indexOfNode(node, kColumns - 1));
  }
}

QModelIndex ProjectModel::indexOfNode(size_t node, int column) const {
  return node == 0 || node >= nodes_.size() ? QModelIndex() : createIndex(nodes_[node].row, column, node);
}

QModelIndex ProjectModel::indexOf(const Focus& focus) const {
  return indexOfNode(std::ranges::find(nodes_, focus, &Node::focus) - nodes_.begin());
}

QModelIndex ProjectModel::index(int row, int column, const QModelIndex& parent) const {
  return hasIndex(row, column, parent) ? indexOfNode(nodes_[parent.internalId()].children[row], column) : QModelIndex();
}

QModelIndex ProjectModel::parent(const QModelIndex& child) const {
  return indexOfNode(nodes_[child.internalId()].parent);
}

int ProjectModel::rowCount(const QModelIndex& parent) const {
  return parent.column() > 0 ? 0 : static_cast<int>(nodes_[parent.internalId()].children.size());
}

int ProjectModel::columnCount(const QModelIndex&) const { return kColumns; }

QVariant ProjectModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const Node& node = nodes_[index.internalId()];
  return role == Qt::ToolTipRole ? plainToolTip(node.tip.trimmed())
                                 : node.cells[index.column()].data(role, columnAt(index.column()));
}

QVariant ProjectModel::headerData(int section, Qt::Orientation orientation, int role) const {
  return orientation == Qt::Horizontal && section >= 0 && section < kColumns ? columnAt(section).data(role)
                                                                             : QVariant();
}

}  // namespace temper::gui
