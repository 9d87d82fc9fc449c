// What the fuzz targets make of an input. Any plain file is one, and two optional parts reach more:
//
//   #! --shape=2,3 --nearest       a first line of options
//   ==> name <==                   a line that starts another file
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/batch.h"
#include "io/read/format.h"
#include "io/read/settings.h"

namespace bitmaze {

struct FuzzFile {
  std::string name;
  std::string content;
};

struct FuzzCase {
  // The first file, with the others beside it.
  Document AsDocument() const;

  Settings settings;            // With limits that keep each run short.
  std::vector<FuzzFile> files;  // At least one.
};

// Nothing if the options are refused.
std::optional<FuzzCase> ParseFuzzCase(const uint8_t* data, size_t size);

// Aborts, which libFuzzer reports as a finding.
void Require(bool holds, std::string_view what);

// Reads the first records, and requires of each what record.h, grid.h and query.h promise. False if
// the settings are refused.
bool ReadSoundRecords(const Document& document, const Settings& settings, Batch& batch);

// Solves the small records, and requires the plain queue to agree.
void SolveAndVerify(const Settings& settings, Batch& batch);

// Reads on from a guessed start, as a worker does in the middle of a large file.
void ReadFromGuess(const Document& document, const Settings& settings);

}  // namespace bitmaze
