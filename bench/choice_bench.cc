// How well `auto` chooses: for each family, size and placing of the ends, a CSV row with its time
// beside those of the best named kernel and the branchless queue.

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <string>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/strings/str_format.h"
#include "bench/generated_tasks.h"
#include "engine/clock.h"
#include "engine/search/kernel.h"

namespace bitmaze {
namespace {

constexpr int64_t kNever = Meter::kUnlimited / 16;

struct Entrant {
  const Kernel* kernel;
  std::unique_ptr<Search> search;
  int64_t least_ns = kNever;
};

int64_t CpuNs() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

// The CPU time for all the tasks, or kNever if that would be more than `most_ns`.
int64_t TimeOnce(Entrant& entrant, std::span<const Task> tasks, int64_t most_ns) {
  constexpr size_t kTasksBetweenLooks = 256;
  constexpr int64_t kBudgetPerCell = 16;
  std::vector<Outcome> outcomes(kTasksBetweenLooks);
  const int64_t budget = entrant.kernel->name == "auto" ? Meter::kUnlimited : kBudgetPerCell;
  const size_t step =
      tasks.size() > 64 ? kTasksBetweenLooks : std::max<size_t>(1, tasks.size() / 2);
  const int64_t began = CpuNs();
  int64_t took = 0;
  while (!tasks.empty()) {
    const std::span<Outcome> some = std::span(outcomes).first(std::min(step, tasks.size()));
    Meter meter;
    RunKernel(*entrant.kernel, *entrant.search, tasks.first(some.size()), some, meter, budget);
    tasks = tasks.subspan(some.size());
    took = CpuNs() - began;
    if (took > most_ns || std::ranges::count(some, kGaveUp, &Outcome::length) > 0) return kNever;
  }
  return took;
}

// The kernels take turns, and each keeps its least time. One that is far behind leaves the race.
std::vector<Entrant> Race(const std::vector<Task>& tasks, const std::vector<std::string>& names,
                          int rounds) {
  std::vector<Entrant> entrants;
  for (const Kernel& kernel : Kernels()) {
    const bool is_named = kernel.name == "auto" || kernel.name == "branchless" || names.empty() ||
                          std::ranges::count(names, kernel.name) > 0;
    if (!is_named || !kernel.has_lengths() || !std::ranges::all_of(tasks, kernel.accepts)) continue;
    entrants.push_back({&kernel, kernel.make()});
  }
  int64_t best_ns = kNever;
  for (int round = 0; round < rounds; ++round) {
    for (Entrant& entrant : entrants) {
      const std::string_view name = entrant.kernel->name;
      const bool reported = name == "auto" || (name == "branchless" && round < 2);
      if (!reported && round >= 1 && entrant.least_ns > (round == 1 ? 8 : 2) * best_ns) continue;
      const int64_t took = TimeOnce(entrant, tasks, reported ? kNever : 8 * best_ns);
      entrant.least_ns = std::min(entrant.least_ns, took);
      best_ns = std::min(best_ns, took);
    }
  }
  return entrants;
}

void PrintRow(const MazeRecipe& recipe, const std::vector<std::string>& names, int rounds) {
  const GeneratedTasks generated(recipe);
  std::vector<Entrant> entrants = Race(generated.tasks, names, rounds);
  const auto us = [&](int64_t ns) {
    return static_cast<double>(ns) / 1e3 / static_cast<double>(generated.tasks.size());
  };
  const auto named = [&](std::string_view name) {
    return std::ranges::find(entrants, &FindKernel(name), &Entrant::kernel);
  };
  const double chooser = us(named("auto")->least_ns);
  const double baseline = us(named("branchless")->least_ns);
  entrants.erase(named("auto"));
  std::ranges::sort(entrants, {}, &Entrant::least_ns);
  const Entrant& best = entrants[0];
  const Entrant& next = entrants[std::min<size_t>(1, entrants.size() - 1)];
  absl::PrintF("%s,%dx%d,%s,%.3f,%.1f,%s,%.2f,%s,%.2f\n", recipe.family, recipe.rows, recipe.cols,
               recipe.random_ends ? "random" : "corners", chooser, baseline / chooser,
               std::string(best.kernel->name), chooser / us(best.least_ns),
               std::string(next.kernel->name), chooser / us(next.least_ns));
  std::fflush(stdout);
}

}  // namespace
}  // namespace bitmaze

int main(int argc, char** argv) {
  std::vector<std::string> families(bitmaze::MazeFamilies().begin(), bitmaze::MazeFamilies().end());
  std::vector<std::string> kernels;
  std::vector<std::pair<int64_t, int64_t>> sizes = {
      {15, 15},   {16, 16},   {31, 31},     {32, 32},   {47, 47},   {64, 64},  {101, 101},
      {200, 200}, {511, 511}, {2047, 2047}, {15, 2047}, {2047, 15}, {40, 300}, {300, 40}};
  bitmaze::MazeRecipe recipe;
  int rounds = 7;
  CLI::App app("Compares auto with the best kernel");
  app.add_option("--families", families)->check(CLI::IsMember(std::vector(families)));
  app.add_option("--kernels", kernels, "Those to race, if not all");
  app.add_option("--sizes", sizes, "ROWSxCOLS...")->delimiter('x');
  app.add_option("--density", recipe.density);
  app.add_option("--levers", recipe.levers)->check(CLI::Range(0, 1));
  app.add_option("--seed", recipe.seed);
  app.add_option("--rounds", rounds)->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);

  std::puts(
      "family,size,ends,auto_us,branchless_over_auto,best,auto_over_best,next,auto_over_next");
  for (const std::string& family : families) {
    for (const auto& [rows, cols] : sizes) {
      for (const bool random_ends : {false, true}) {
        recipe.family = family;
        recipe.rows = rows;
        recipe.cols = cols;
        recipe.random_ends = random_ends;
        bitmaze::PrintRow(recipe, kernels, rounds);
      }
    }
  }
}
