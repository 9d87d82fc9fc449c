// How well `auto` chooses: for each family, size and placing of the ends, a CSV row with its time
// beside those of the best named kernel and the branchless queue.

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/strings/str_format.h"
#include "bench/generated_tasks.h"
#include "engine/clock.h"
#include "engine/search/kernel.h"

namespace bitmaze {
namespace {

struct Entrant {
  const Kernel* kernel;
  std::unique_ptr<Search> search;
  int64_t least_ns = Meter::kUnlimited;
};

// The kernels take turns, and each keeps its least time. One that is far behind leaves the race.
std::vector<Entrant> Race(const std::vector<Task>& tasks, int rounds) {
  std::vector<Entrant> entrants;
  for (const Kernel& kernel : Kernels()) {
    if (std::ranges::all_of(tasks, kernel.accepts)) entrants.push_back({&kernel, kernel.make()});
  }
  std::vector<Outcome> outcomes(tasks.size());
  int64_t best_ns = Meter::kUnlimited / 16;
  for (int round = 0; round < rounds; ++round) {
    for (Entrant& entrant : entrants) {
      const std::string_view name = entrant.kernel->name;
      const bool reported = name == "auto" || (name == "branchless" && round < 2);
      if (!reported && round >= 2 && entrant.least_ns > 2 * best_ns) continue;
      const int64_t began = NowNs();
      Meter meter(reported ? Meter::kUnlimited : began + 4 * best_ns);
      RunKernel(*entrant.kernel, *entrant.search, tasks, outcomes, meter);
      const int64_t took = NowNs() - began;
      if (std::ranges::count(outcomes, kGaveUp, &Outcome::length) > 0) continue;
      entrant.least_ns = std::min(entrant.least_ns, took);
      best_ns = std::min(best_ns, took);
    }
  }
  return entrants;
}

void PrintRow(const MazeRecipe& recipe, int rounds) {
  const GeneratedTasks generated(recipe);
  const std::vector<Entrant> entrants = Race(generated.tasks, rounds);
  const auto named = [&](std::string_view name) -> const Entrant& {
    return *std::ranges::find(entrants, &FindKernel(name), &Entrant::kernel);
  };
  const auto us = [&](const Entrant& entrant) {
    return static_cast<double>(entrant.least_ns) / 1e3 /
           static_cast<double>(generated.tasks.size());
  };
  const Entrant& chooser = named("auto");
  const Entrant& best = *std::ranges::min_element(entrants, {}, [&](const Entrant& entrant) {
    return &entrant == &chooser ? Meter::kUnlimited : entrant.least_ns;
  });
  absl::PrintF("%s,%dx%d,%s,%.3f,%s,%.2f,%.1f\n", recipe.family, recipe.rows, recipe.cols,
               recipe.random_ends ? "random" : "corners", us(chooser),
               std::string(best.kernel->name), us(chooser) / us(best),
               us(named("branchless")) / us(chooser));
  std::fflush(stdout);
}

}  // namespace
}  // namespace bitmaze

int main(int argc, char** argv) {
  std::vector<std::string> families(bitmaze::MazeFamilies().begin(), bitmaze::MazeFamilies().end());
  std::vector<std::vector<int64_t>> sizes = {
      {15, 15},   {16, 16},   {31, 31},     {32, 32},   {47, 47},   {64, 64},  {101, 101},
      {200, 200}, {511, 511}, {2047, 2047}, {15, 2047}, {2047, 15}, {40, 300}, {300, 40}};
  bitmaze::MazeRecipe recipe;
  int rounds = 7;
  CLI::App app("Compares auto with the best kernel");
  app.add_option("--families", families)->check(CLI::IsMember(std::vector(families)));
  app.add_option("--sizes", sizes, "ROWSxCOLS...")->delimiter('x')->type_size(2);
  app.add_option("--density", recipe.density);
  app.add_option("--levers", recipe.levers)->check(CLI::Range(0, 1));
  app.add_option("--seed", recipe.seed);
  app.add_option("--rounds", rounds)->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);

  std::puts("family,size,ends,auto_us,best,auto_over_best,branchless_over_auto");
  for (const std::string& family : families) {
    for (const std::vector<int64_t>& size : sizes) {
      for (const bool random_ends : {false, true}) {
        recipe.family = family;
        recipe.rows = size.at(0);
        recipe.cols = size.at(1);
        recipe.random_ends = random_ends;
        bitmaze::PrintRow(recipe, rounds);
      }
    }
  }
}
