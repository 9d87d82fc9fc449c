#include "io/formats/records/field_names.h"

#include <algorithm>
#include <array>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"

namespace bitmaze {
namespace {

using enum FieldRole;
using enum FieldName::Axis;
using enum FieldName::Fit;

struct Spellings {
  const char* words;
  FieldName name;
};

constexpr Spellings kFieldNames[] = {
    {"maze grid maps matrix", {kMaze}},
    {"meta metadata", {kMeta}},
    {"rows height h nrows nrow numrows rowcount gridrows gridheight mazerows mazeheight", {kRows}},
    {"cols columns width w ncols ncol ncolumns numcols numcolumns colcount gridcols gridwidth "
     "mazecols mazewidth",
     {kCols}},
    {"shape gridshape mazeshape", {kShape}},
    {"size side dims dimensions gridsize mazesize", {kSize}},
    {"k break breaks maxbreaks", {kBreak}},
    {"query", {kQuery}},
    {"index", {kIndex}},
    {"idx mazeindex mazeidx", {kIndex, kPair, kLikely}},
    {"id", {kId}},
    {"mazeid gridid mapid mazename", {kId, kPair, kLikely}},
    {"uid taskid puzzleid problemid questionid exampleid instanceid itemid sampleid customid",
     {kId, kPair, kPossible}},
    {"answer", {kAnswer}},
    {"path", {kPath}},
    {"paths solution solutions route routes answers shortestpath optimalpath solutionpath",
     {kPath, kPair, kLikely}},
    {"length", {kLength}},
    {"completion completions response responses output outputs prediction predictions pred reply "
     "modelresponse modeloutput modelanswer",
     {kReply}},
    {"start", {kStart}},
    {"starts from begin entrance entry starting", {kStart, kPair, kLikely}},
    {"source sources src origin", {kStart, kPair, kPossible}},
    {"goal", {kGoal}},
    {"goals to end exit exits finish destination dest dst ending", {kGoal, kPair, kLikely}},
    {"target targets", {kGoal, kPair, kPossible}},
    {"lever levers", {kLever, kPair, kPossible}},
    {"entrypoint", {kStart, kPair, kPossible}},
    {"endpoint", {kGoal, kPair, kPossible}},
};

// What may follow the name of an end. After a kSure suffix the name is at least kLikely, as
// "source_cell" is; any other suffix leaves it no surer than either part.
constexpr Spellings kEndSuffixes[] = {
    {"pos position cell", {}},
    {"positions cells point loc location coord coords coordinates rc index idx state node square",
     {kOther, kPair, kLikely}},
    {"row", {kOther, kRow}},
    {"col column", {kOther, kCol}},
    {"r", {kOther, kRow, kPossible}},
    {"c", {kOther, kCol, kPossible}},
    {"x", {kOther, kX, kPossible}},
    {"y", {kOther, kY, kPossible}},
};

absl::flat_hash_map<std::string, FieldName> AllFieldNames() {
  absl::flat_hash_map<std::string, FieldName> names;
  for (const Spellings& stems : kFieldNames) {
    for (const absl::string_view stem : absl::StrSplit(stems.words, ' ')) {
      names[stem] = stems.name;
      if (!GivesAnEnd(stems.name.role)) continue;
      for (const auto& [suffixes, form] : kEndSuffixes) {
        for (const absl::string_view suffix : absl::StrSplit(suffixes, ' ')) {
          const FieldName::Fit fit = form.fit == kSure ? std::min(stems.name.fit, kLikely)
                                                       : std::max(stems.name.fit, form.fit);
          names[Cat(stem, suffix)] = {stems.name.role, form.axis, fit};
        }
      }
    }
  }
  return names;
}

}  // namespace

FieldName LookUpField(std::string_view name) {
  static const auto& names = *new auto(AllFieldNames());
  std::array<char, 32> word;
  if (name.size() > word.size()) return {};
  size_t size = 0;
  for (size_t at = 0; at < name.size(); ++at) {
    const char c = name[at];
    if (c == '.' && LookUpField({word.data(), size}).role == kMeta) {
      FieldName inner = LookUpField(name.substr(at + 1));
      inner.in_meta = true;
      return inner.role == kMaze ? FieldName() : inner;
    }
    if (c != ' ' && c != '_' && c != '-' && c != '.' && c != '#') {
      word[size++] = absl::ascii_tolower(c);
    }
  }
  const auto found = names.find(absl::string_view(word.data(), size));
  return found == names.end() ? FieldName() : found->second;
}

FieldName FieldPaths::LookUp(std::string_view name) const {
  const auto is = [&](std::string_view path) {
    return !path.empty() && absl::EqualsIgnoreCase(ToAbsl(name), ToAbsl(path));
  };
  if (is(maze)) return {kMaze};
  if (is(answer)) return {kAnswer};
  const FieldName usual = LookUpField(name);
  if (usual.role == kMaze && !maze.empty()) return {};
  return usual.role == kAnswer && !answer.empty() ? FieldName{kReply} : usual;
}

}  // namespace bitmaze
