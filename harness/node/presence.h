/* This node's part of the call board: where its server is, and whether it still answers. */
#pragma once

#include "util/error.h"
#include "util/words.h"

#include <stdint.h>

bool presence_start(int32_t board_id, struct error *error);

/* Leads a rank to its slates. `index` is the rank's in its job tree. */
void presence_tell_rank(struct words *env, uint32_t index);

/* Whether the rank, or a process that it waits for, is in PMIx_Init or PMIx_tool_init. */
bool presence_rank_is_connecting(uint32_t index);

/* Dies by SIGKILL, which no handler sees, and so notes the crash first. */
void presence_crash(void);

/* Answers on the board, once the library's thread has caught up. */
void presence_answer_ping(uint64_t id);
