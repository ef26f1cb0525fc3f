title: pipebook
description: Failure scenarios of event pipelines, simulated, explained and ready to replay.
# This folder is the built-in content, so there is nothing to lay it over.
include: nothing
