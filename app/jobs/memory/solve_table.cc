#include "app/jobs/memory/solve_table.h"

#include <algorithm>
#include <utility>

#include "engine/clock.h"
#include "io/read/messages.h"
#include "io/write/columns.h"

namespace bitmaze {
namespace {

static_assert(Column::kMissing == TableColumn::kMissing);

struct BatchColumns : Attachment {
  std::vector<TableColumn> columns;
};

std::vector<TableColumn> EmptyColumns(const RowLayout& layout) {
  using Kind = TableColumn::Kind;
  std::vector<TableColumn> columns(layout.columns.size());
  for (size_t i = 0; i < columns.size(); ++i) {
    const Column::Kind kind = layout.columns[i].kind;
    const bool number = kind == Column::Kind::kInteger || kind == Column::Kind::kLength;
    columns[i].name = layout.columns[i].name;
    columns[i].kind = number                         ? Kind::kInteger
                      : kind == Column::Kind::kCount ? Kind::kCount
                                                     : Kind::kText;
  }
  return columns;
}

class TableWorker : public Worker {
 public:
  TableWorker(const RowLayout& layout, Watch& watch)
      : layout_(layout), watch_(watch), solver_(layout.solve) {}

  bool Process(Batch& batch) override {
    const int64_t began = NowNs();
    Solve(batch);
    const int64_t solved = NowNs();
    if (batch.job_state == nullptr) {
      auto state = std::make_unique<BatchColumns>();
      state->columns = EmptyColumns(layout_);
      batch.job_state = std::move(state);
    }
    std::vector<TableColumn>& columns = static_cast<BatchColumns&>(*batch.job_state).columns;
    for (size_t i = 0; i < columns.size(); ++i) Fill(layout_.columns[i], batch, columns[i]);
    for (size_t i = 0; i < batch.records.size(); ++i)
      Account(batch.records[i], batch.results[i], batch);
    batch.statistics.solve_ns += solved - began;
    batch.statistics.format_ns += NowNs() - solved;
    return true;
  }

 private:
  // A search that may be exponential goes alone, so that an interrupt waits for only one of them.
  bool MayTakeLong(const Record& record) const {
    const Query& query = record.query;
    return layout_.solve.wanted.simple_paths || query.rules.keys || query.rules.all_goals ||
           query.levers.size() > 1 || record.shared != nullptr;
  }

  void Solve(Batch& batch) {
    const std::span<const Record> records = batch.records;
    batch.results.resize(records.size());
    for (size_t first = 0, end = 0; first < records.size(); first = end) {
      while (end < records.size() && !MayTakeLong(records[end++])) continue;
      watch_.Check();
      solver_.Solve(records.subspan(first, end - first),
                    std::span(batch.results).subspan(first, end - first), batch.arena);
    }
  }

  void Fill(const Column& column, const Batch& batch, TableColumn& out) {
    const size_t count = batch.records.size();
    out.values.reserve(count);
    for (size_t i = 0; i < count; ++i) {
      const Record& record = batch.records[i];
      if (column.kind == Column::Kind::kInteger) {
        out.values.push_back(column.integer(record, batch.results[i]));
      } else if (column.text != nullptr) {
        out.AddWord(column.text(record, batch.results[i]));
      } else {
        if (column.kind == Column::Kind::kLength && record.query.rules.moves == Moves::kOctile) {
          out.BecomeReal();
        }
        Add(ValueOf(column, layout_, record, batch.results[i], scratch_), out);
      }
    }
  }

  static void Add(const FieldValue& value, TableColumn& out) {
    if (const auto* integer = std::get_if<int64_t>(&value)) return out.AddInteger(*integer);
    if (const auto* real = std::get_if<double>(&value)) return out.AddReal(*real);
    if (const auto* text = std::get_if<std::string_view>(&value)) return out.AddWord(*text);
    out.AddInteger(TableColumn::kMissing);
  }

  const RowLayout& layout_;
  Watch& watch_;
  Solver solver_;
  TextBuffer scratch_;
};

class TableJob : public Job, public Sink {
 public:
  TableJob(const RowLayout& layout, Watch& watch, Table& table)
      : layout_(layout), watch_(watch), table_(table) {}

  std::unique_ptr<Worker> NewWorker() override {
    return std::make_unique<TableWorker>(layout_, watch_);
  }

  void Commit(Batch& batch, bool /*whole*/) override {
    table_.errors += batch.messages.view();
    if (batch.records.empty()) return;
    std::vector<TableColumn>& columns = static_cast<BatchColumns&>(*batch.job_state).columns;
    for (size_t i = 0; i < columns.size(); ++i) table_.columns[i].Take(columns[i]);
  }

 private:
  const RowLayout& layout_;
  Watch& watch_;
  Table& table_;
};

}  // namespace

Table SolveToTable(Call& call) {
  Request request;
  call.Configure(RequestOptions(request));
  Settings settings = call.settings;
  if (call.given.map != nullptr) settings.queries = kMemoryName;
  const RowLayout layout = LayOutRows(request, settings, call.kernel);
  Table table = {.columns = EmptyColumns(layout)};
  for (TableColumn& column : table.columns) {
    if (column.name == "length" && settings.moves == Moves::kOctile) column.BecomeReal();
  }
  call.slow = layout.solve.wanted.simple_paths;
  TableJob job(layout, call.watch, table);
  table.statistics = call.Run(job, job, true);
  return table;
}

}  // namespace bitmaze
