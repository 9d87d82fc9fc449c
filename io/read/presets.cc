#include "io/read/presets.h"

#include <vector>

namespace bitmaze {

std::span<const Preset> Presets() {
  static const std::vector<Preset> presets = {
      {"gfg",
       "GeeksforGeeks, shortest path in a binary maze",
       {{"wall", "0"}, {"open", "1"}, {"ends", "corners"}}},
      {"rat-in-a-maze",
       "GeeksforGeeks, rat in a maze",
       {{"wall", "0"}, {"open", "1"}, {"kind", "simple"}, {"ends", "corners"}}},
      {"programmers-159993",
       "Programmers 159993, escape by the lever",
       {{"wall", "X"},
        {"open", "O"},
        {"start", "S"},
        {"goal", "E"},
        {"lever", "L"},
        {"needs-lever", ""}}},
      {"programmers-1844",
       "Programmers 1844, shortest way over a game map",
       {{"wall", "0"}, {"open", "1"}, {"unit", "cells"}, {"ends", "corners"}}},
      {"boj-2178",
       "Baekjoon 2178, maze search",
       {{"wall", "0"}, {"open", "1"}, {"unit", "cells"}, {"ends", "corners"}},
       {.size_line = true, .always_solvable = true}},
      {"leetcode-1091",
       "LeetCode 1091, shortest path in a binary matrix",
       {{"wall", "1"}, {"open", "0"}, {"moves", "8"}, {"unit", "cells"}, {"ends", "corners"}}},
      {"leetcode-864",
       "LeetCode 864, shortest path to all keys",
       {{"wall", "#"}, {"open", "."}, {"keys", ""}}},
      {"cses-1193",
       "CSES 1193, labyrinth",
       {{"wall", "#"}, {"open", "."}, {"start", "A"}, {"goal", "B"}},
       {.size_line = true, .no_route = "NO", .shows_path = true}},
      {"eldberget",
       "Eldberget, with the walls to break on the size line",
       {{"wall", "#"}, {"open", "."}, {"header", "rows,cols,break"}, {"ends", "corners"}},
       {.size_line = true, .no_route = "nej"}},
      {"maze-hard",
       "Maze-Hard, as characters or as the tokens 1 to 5",
       {{"wall", "#1"}, {"open", " 2"}, {"start", "S3"}, {"goal", "G4"}, {"painted", "o5"}}},
      {"maze-dataset",
       "maze-dataset, as text or images",
       {{"wall", "#"},
        {"open", " "},
        {"start", "S"},
        {"goal", "E"},
        {"painted", "X"},
        {"start-colour", "green"}}},
      {"easy-to-hard", "easy-to-hard-data, as arrays of images", {{"start-colour", "green"}}},
      {"ctm", "Continuous Thought Machines, as images", {{"start-colour", "red"}}},
      {"neural-astar",
       "Neural A* planning datasets",
       {{"wall", "0"}, {"open", "1"}, {"moves", "8"}}},
      {"ppnl",
       "Path Planning from Natural Language",
       {{"wall", "1"}, {"open", "0"}, {"start", "2"}, {"goal", "3"}, {"all-goals", ""}}},
      {.name = "frozenlake",
       .summary = "Gymnasium's FrozenLake, whose holes are walls",
       .values = {{"wall", "H"}, {"open", "F"}, {"start", "S"}, {"goal", "G"}},
       .is_signature = true},
      {.name = "vsp",
       .summary = "Visual Spatial Planning, as symbols",
       .values = {{"wall", "#"}, {"open", "_"}, {"start", "@"}, {"goal", "*"}},
       .is_signature = true},
      {"enigmata",
       "Enigmata's maze task, whose answers count from 1",
       {{"wall", "B"}, {"open", "."}, {"start", "S"}, {"goal", "E"}, {"answer-cells", "rc1"}}},
  };
  return presets;
}

const Preset& FindPreset(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Preset& preset : Presets()) names.push_back(preset.name);
  return Presets()[ParseChoice(name, names)];
}

}  // namespace bitmaze
