#include "app/python/native/csv_jobs.h"

#include <algorithm>
#include <utility>

#include "absl/strings/numbers.h"
#include "app/jobs/check_job.h"
#include "app/jobs/paths_job.h"
#include "engine/cat.h"

namespace bitmaze {
namespace {

class CsvCollector : public Sink {
 public:
  CsvCollector(std::string header, Watch& watch) : csv_(std::move(header)), watch_(watch) {}

  void Commit(Batch& batch, bool /*whole*/) override {
    watch_.Check();
    csv_ += batch.rows.view();
    errors_ += batch.messages.view();
  }

  Table ToTable(const Statistics& statistics) {
    Table table = {.statistics = statistics, .errors = std::move(errors_)};
    do {
      TableColumn& column = table.columns.emplace_back();
      column.name = NextField();
      const bool number = column.name == "index" || column.name == "query" ||
                          column.name == "number" || column.name == "length";
      if (!number) column.kind = TableColumn::Kind::kText;
    } while (csv_[next_ - 1] == ',');
    while (next_ < csv_.size()) {
      for (TableColumn& column : table.columns) Add(NextField(), column);
    }
    return table;
  }

 private:
  // Takes the quotes off in place, and passes the comma or the line end.
  std::string_view NextField() {
    const size_t first = next_;
    size_t end = first;
    for (bool quoted = false; quoted || (csv_[next_] != ',' && csv_[next_] != '\n'); ++next_) {
      if (csv_.at(next_) == '"') {
        quoted = !quoted;
        if (!quoted || next_ == first) continue;
      }
      csv_[end++] = csv_[next_];
    }
    ++next_;
    return std::string_view(csv_).substr(first, end - first);
  }

  static void Add(std::string_view field, TableColumn& column) {
    if (column.HoldsWords()) return column.AddWord(field);
    if (int64_t whole = 0; absl::SimpleAtoi(ToAbsl(field), &whole)) return column.AddInteger(whole);
    if (double cost = 0; absl::SimpleAtod(ToAbsl(field), &cost)) return column.AddReal(cost);
    column.AddInteger(TableColumn::kMissing);
  }

  std::string csv_;
  std::string errors_;
  Watch& watch_;
  size_t next_ = 0;
};

Table RunToTable(Call& call, Job& job, std::string header) {
  CsvCollector collector(std::move(header), call.watch);
  return collector.ToTable(call.Run(job, collector, true));
}

}  // namespace

Table PathsToTable(Call& call) {
  PathsOptions options = {.raw_text = true};
  call.Configure(PathsJobOptions(options));
  PathsJob job(call.settings, options);
  return RunToTable(call, job, job.Header());
}

Verdicts CheckToTable(Call& call, std::optional<std::string> answers) {
  CheckOptions options = {.raw_text = true};
  call.Configure(CheckJobOptions(options));
  if (answers) {
    options.answers = "<answers>";
    options.answer_bytes = BytesInMemory(*std::move(answers));
  }
  options.kernel = call.kernel;
  call.settings.wants_answers = options.answers.empty();
  CheckJob job(call.settings, options);
  Table table = RunToTable(call, job, job.Header());
  return {std::move(table), job.Finish(call.shard + 1 == call.shards).text};
}

}  // namespace bitmaze
