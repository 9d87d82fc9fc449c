// Records as text, so that two readings of an input can be compared.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/batch.h"
#include "io/read/bytes/bytes.h"
#include "io/read/settings.h"

namespace bitmaze {

// "id=S.#/..E", with '.' for open and '#' for walls; or "!LINE: cause".
std::string Sketch(const Record& record);
// Its sketch, after its source, index and line.
std::string PlacedSketch(const Record& record);

// The sketches of what one thread reads, from start to end.
std::vector<std::string> SketchesOf(std::string_view content, const Settings& settings = {});

// A stream that gives at most `piece` bytes at a time, and may end in damage.
std::shared_ptr<Bytes> Trickle(std::string content, size_t piece, bool damaged = false);

}  // namespace bitmaze
