#pragma once

#include <memory>
#include <string>

#include "io/read/format.h"

namespace bitmaze {

// Whether this is stdin, a pipe or a device.
bool ComesOnlyOnce(const std::string& path);

// DocumentAt, for a path that is opened several times. What comes only once is copied, and every
// call gives that copy for as long as somebody holds it. Throws BadInput.
std::shared_ptr<const Document> RereadableDocumentAt(const std::string& path);

// That copy, to be held; null for a file. Throws FileError.
std::shared_ptr<const Document> HoldPipe(const std::string& path);

// That copy if somebody holds it, or null.
std::shared_ptr<const Document> HeldCopyOf(const std::string& path);

}  // namespace bitmaze
