#pragma once

#include "engine/pipeline.h"

namespace bitmaze {

// Shows the source's records to the job's Prepare, and does no other work on them.
void ReplayPrepare(Source& source, Job& job, const PipelineOptions& options);

}  // namespace bitmaze
