#include "io/read/options.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/search/kernel.h"
#include "io/read/presets.h"

namespace bitmaze {
namespace {

const Option* OptionNamed(const Options& options, std::string_view name) {
  const auto found = std::find_if(options.begin(), options.end(),
                                  [&](const Option& option) { return option.name == name; });
  return found == options.end() ? nullptr : &*found;
}

void SetOption(const Options& options, const std::string& name, const std::string& value) {
  const Option* option = OptionNamed(options, name);
  if (option == nullptr) throw UsageError(Cat("there is no option --", name));
  try {
    if (option->value.empty() && !value.empty()) throw UsageError("takes no value");
    option->set(value);
  } catch (const UsageError& error) {
    throw UsageError(Cat("--", name, ": ", error.what()));
  }
}

// Some options answer one question together. Half of a preset's answer would contradict the
// user's, as its `--open 1` would their `--wall 1`.
bool Displaces(std::string_view given, std::string_view preset) {
  const auto pair = [&](std::string_view one, std::string_view other) {
    return (given == one && preset == other) || (given == other && preset == one);
  };
  return pair("wall", "open") || pair("nearest", "all-goals");
}

}  // namespace

void ApplyOptions(const Options& options, const OptionValues& values) {
  const auto chosen = std::find_if(values.rbegin(), values.rend(),
                                   [](const auto& given) { return given.first == "preset"; });
  if (chosen != values.rend()) {
    SetOption(options, chosen->first, chosen->second);
    for (const auto& implied : FindPreset(chosen->second).values) {
      const bool displaced = std::any_of(values.begin(), values.end(), [&](const auto& given) {
        return Displaces(given.first, implied.first);
      });
      if (displaced || OptionNamed(options, implied.first) == nullptr) continue;
      SetOption(options, implied.first, implied.second);
    }
  }
  for (const auto& [name, value] : values) SetOption(options, name, value);
}

void AppendOptions(Options& options, Options more) {
  std::move(more.begin(), more.end(), std::back_inserter(options));
}

Options PickOptions(Options options, const std::vector<std::string_view>& names) {
  std::erase_if(options,
                [&](const Option& option) { return std::ranges::count(names, option.name) == 0; });
  return options;
}

Option FlagOption(std::string_view name, std::string help, bool& target) {
  return {name, "", std::move(help), [&target](std::string_view) { target = true; }};
}

Option TextOption(std::string_view name, std::string_view value, std::string help,
                  std::string& target) {
  return {name, value, std::move(help), [&target](std::string_view text) {
            if (text.empty()) throw UsageError("the value is empty");
            target = text;
          }};
}

Option NumberOption(std::string_view name, std::string help, int64_t& target, int64_t least) {
  return {name, "N", std::move(help),
          [&target, least](std::string_view text) { target = ParseNumber(text, least); }};
}

Option KernelOption(std::string& target) {
  return {"kernel", "NAME", "the search to use; `bitmaze kernels` lists them (default: auto)",
          [&target](std::string_view name) { target = FindKernel(name).name; }};
}

Option ShardOption(int64_t& shard, int64_t& shards) {
  return {"shard", "I/N", "only part I, from 0, of N contiguous and even parts",
          [&shard, &shards](std::string_view text) {
            const size_t slash = text.find('/');
            if (slash == std::string_view::npos) {
              throw UsageError(Cat("expected I/N, such as 0/8, not '", text, "'"));
            }
            shards = ParseNumber(text.substr(slash + 1), 1, INT32_MAX);
            shard = ParseNumber(text.substr(0, slash), 0, shards - 1);
          }};
}

int64_t ParseNumber(std::string_view text, int64_t least, int64_t most) {
  int64_t number = 0;
  if (absl::SimpleAtoi(ToAbsl(text), &number) && number >= least && number <= most) return number;
  std::string range;
  if (least != INT64_MIN) range = Cat(" from ", least, most == INT64_MAX ? " up" : "");
  if (most != INT64_MAX) range += Cat(" to ", most);
  throw UsageError(Cat("expected a whole number", range, ", not '", text, "'"));
}

double ParseReal(std::string_view text, double least, double most) {
  double number = 0;
  if (absl::SimpleAtod(ToAbsl(text), &number) && number >= least && number <= most) return number;
  throw UsageError(Cat("expected a number from ", least, " to ", most, ", not '", text, "'"));
}

Shape ParseShape(std::string_view text) {
  const size_t split = text.find_first_of(",xX");
  if (split == std::string_view::npos) {
    throw UsageError(Cat("expected rows and columns, such as 30,40 or 30x40, not '", text, "'"));
  }
  // Either side fits 31 bits, so that their product cannot overflow.
  return {ParseNumber(text.substr(0, split), 1, INT32_MAX),
          ParseNumber(text.substr(split + 1), 1, INT32_MAX)};
}

Shape ParseSides(std::string_view text) {
  if (text.find_first_of(",xX") != std::string_view::npos) return ParseShape(text);
  const int64_t side = ParseNumber(text, 1, INT32_MAX);
  return {side, side};
}

size_t ParseChoice(std::string_view text, std::span<const std::string_view> choices) {
  const auto found = std::find(choices.begin(), choices.end(), text);
  if (found != choices.end()) return static_cast<size_t>(found - choices.begin());
  std::string listed;
  for (const std::string_view choice : choices) listed += Cat(listed.empty() ? "" : ", ", choice);
  throw UsageError(Cat("'", text, "' is not one of ", listed));
}

std::vector<std::string_view> SplitList(std::string_view text) {
  std::vector<std::string_view> items;
  for (const absl::string_view item : absl::StrSplit(ToAbsl(text), ',')) {
    items.push_back(FromAbsl(absl::StripAsciiWhitespace(item)));
  }
  return items;
}

}  // namespace bitmaze
