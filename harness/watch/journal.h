/* This process's recording. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* False if nobody wants a recording. */
bool journal_open(void);
bool journal_is_open(void);

/* Safe on any thread, and leaves errno alone. */
#define JOURNAL(...) journal_write((const char *const[]){__VA_ARGS__, NULL})
void journal_write(const char *const fields[]);

/* A number as a field, until the end of the block. */
#define DECIMAL(number) journal_decimal((char[24]){0}, number)
const char *journal_decimal(char *room, int64_t number);
