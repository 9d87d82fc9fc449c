// Arrays, images, archives and compressed files. Several files are packed into a sound zip, so that
// mutations reach what lies behind its checksums.
#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <string>

#include "tests/fuzz/fuzz_case.h"

namespace bitmaze {
namespace {

std::string Zipped(const std::vector<FuzzFile>& files) {
  std::string zip;
  const auto append = [](archive*, void* out, const void* data, size_t size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  archive_write_set_format_zip(writer.get());
  archive_write_zip_set_compression_store(writer.get());
  archive_write_set_bytes_per_block(writer.get(), 0);
  archive_write_open(writer.get(), &zip, nullptr, append, nullptr);
  for (const FuzzFile& file : files) {
    archive_entry* const entry = archive_entry_new();
    archive_entry_set_pathname(entry, file.name.c_str()[0] == '\0' ? "unnamed" : file.name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, static_cast<la_int64_t>(file.content.size()));
    if (archive_write_header(writer.get(), entry) >= ARCHIVE_WARN) {
      archive_write_data(writer.get(), file.content.data(), file.content.size());
    }
    archive_entry_free(entry);
  }
  archive_write_close(writer.get());
  return zip;
}

void FuzzBinary(FuzzCase fuzz) {
  if (fuzz.files.size() > 1) fuzz.files = {{"input", Zipped(fuzz.files)}};
  fuzz.settings.wants_answers = true;
  Batch batch;
  if (!ReadSoundRecords(fuzz.AsDocument(), fuzz.settings, batch)) return;
  SolveAndVerify(fuzz.settings, batch);
  ReadFromGuess(fuzz.AsDocument(), fuzz.settings);
}

}  // namespace
}  // namespace bitmaze

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (const auto fuzz = bitmaze::ParseFuzzCase(data, size)) bitmaze::FuzzBinary(*fuzz);
  return 0;
}
