// The parser alone, and the whole pipeline without its write, on text in memory.
#include <benchmark/benchmark.h>

#include <array>
#include <memory>
#include <string>

#include "app/jobs/solve_job.h"
#include "engine/cat.h"
#include "engine/generate/generator.h"
#include "io/formats/archives/one_member.h"
#include "io/read/input_source.h"
#include "io/write/text_rows.h"

namespace bitmaze {
namespace {

struct Spelling {
  std::string_view name;
  std::string_view before_maze, between_cells, between_rows, after_maze;
};

constexpr std::array<Spelling, 5> kSpellings = {{
    {"text", "", "", "\n", "\n\n"},
    {"titled", "A maze\n", "", "\r\n", "\r\n\r\n"},
    {"sheet", "", ",", "\n", "\n\n"},
    {"json_strings", "[\"", "", "\",\"", "\"]\n"},
    {"json_numbers", "[[", ",", "],[", "]]\n"},
}};

std::shared_ptr<Bytes> SpellMazes(const Spelling& spelling, int64_t side) {
  constexpr size_t kBytes = size_t{32} << 20;
  MazeGenerator generator({.rows = side, .cols = side});
  Arena arena;
  std::string text;
  for (int64_t index = 0; text.size() < kBytes; ++index, arena.Reset()) {
    const Grid grid = generator.Make(index, arena).grid;
    text += spelling.before_maze;
    for (int64_t row = 0; row < side; ++row) {
      for (int64_t col = 0; col < side; ++col) {
        text += grid.IsOpen({row, col}) ? '0' : '1';
        if (col + 1 < side) text += spelling.between_cells;
      }
      text += row + 1 < side ? spelling.between_rows : spelling.after_maze;
    }
  }
  return BytesInMemory(std::move(text));
}

std::unique_ptr<InputSource> SourceOf(const std::shared_ptr<Bytes>& bytes) {
  return InputSource::OfMembers(std::make_unique<AtMostOneMember>(Document{"mazes", bytes}, 0), {});
}

void Parse(benchmark::State& state, const Spelling& spelling) {
  const std::shared_ptr<Bytes> bytes = SpellMazes(spelling, state.range(0));
  Batch batch;
  for ([[maybe_unused]] auto iteration : state) {
    for (const auto source = SourceOf(bytes); source->Claim(batch); batch.Clear()) {
      source->Load(batch);
      source->Settle(batch);
      source->Processed(batch, 0);
    }
  }
  state.SetBytesProcessed(state.iterations() * bytes->size().value_or(0));
}

class CsvToNowhere : public Job, public Sink {
 public:
  CsvToNowhere() { job_.Configure(spec_); }

  std::unique_ptr<Worker> NewWorker() override {
    return job_.NewWorker(TextRows(job_.description().headings, "", {}).NewWriter());
  }
  void Commit(Batch& batch, bool /*whole*/) override {
    benchmark::DoNotOptimize(batch.rows.size());
  }

 private:
  JobSpec spec_;
  SolveJob job_;
};

void Pipeline(benchmark::State& state) {
  const std::shared_ptr<Bytes> bytes = SpellMazes(kSpellings[0], state.range(0));
  CsvToNowhere job;
  int64_t mazes = 0;
  for ([[maybe_unused]] auto iteration : state) {
    mazes += RunPipeline(*SourceOf(bytes), job, job, {static_cast<int>(state.range(1))}).records();
  }
  state.SetItemsProcessed(mazes);
  state.SetBytesProcessed(state.iterations() * bytes->size().value_or(0));
}

BENCHMARK(Pipeline)->ArgNames({"side", "threads"})->ArgsProduct({{32, 512}, {1, 2}})->UseRealTime();

}  // namespace
}  // namespace bitmaze

int main(int argc, char** argv) {
  for (const bitmaze::Spelling& spelling : bitmaze::kSpellings) {
    const std::string name = bitmaze::Cat("Parse/", spelling.name);
    benchmark::RegisterBenchmark(name.c_str(), bitmaze::Parse, spelling)
        ->ArgName("side")
        ->Arg(32)
        ->Arg(512);
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
