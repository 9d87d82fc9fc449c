#pragma once

#include <memory>
#include <string>

#include "io/formats/archives/archive.h"
#include "io/read/format.h"

namespace bitmaze {

// The files of an archive called `name`, in its own order, less those that a walk skips.
std::unique_ptr<Members> MembersOfZip(const std::string& name, std::shared_ptr<Archive> archive);
std::unique_ptr<Members> MembersOfTar(const Document& tar);

// One file of it, or nothing.
std::optional<Document> MemberNamed(const std::string& name,
                                    const std::shared_ptr<Archive>& archive,
                                    const std::string& member);

}  // namespace bitmaze
