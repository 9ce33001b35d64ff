#include "wire/stdout_channel.h"

#include "abi/status.h"
#include "util/files.h"
#include "util/number.h"
#include "wire/record.h"

#include <ctype.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

enum { PAYLOAD_SIZE = 120, PIECE_SIZE = 200, ESCAPE_SIZE = 3, LONGEST_FIELD = 4096 };

/* A piece is its parts, each followed by a tilde. */
enum part { NONCE, RANK, WRITER, SEQUENCE, ENDING, PAYLOAD, CHECKSUM, PART_COUNT };

/* FNV-1a */
static uint32_t checksum(const char *bytes, size_t size)
{
    uint32_t sum = 2166136261U;

    for (size_t i = 0; i < size; i++)
        sum = (sum ^ (uint8_t)bytes[i]) * 16777619U;
    return sum;
}

bool stdout_channel_open(struct stdout_writer *writer)
{
    const char *nonce = getenv(ENV_STDOUT_CHANNEL);
    const char *rank = getenv("PMIX_RANK");

    if (!nonce || strlen(nonce) != NONCE_LENGTH)
        return false;
    /* Duplicates the descriptor, since a program may redirect its own stdout. */
    *writer = (struct stdout_writer){.fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, CHANNEL_FD)};
    memcpy(writer->nonce, nonce, NONCE_LENGTH);
    if (!rank || !parse_u32(rank, UINT32_MAX, &writer->rank))
        writer->rank = 0;
    return getrandom(&writer->id, sizeof(writer->id), 0) == sizeof(writer->id);
}

static void send_piece(struct stdout_writer *writer, const char *payload, size_t size, bool is_last)
{
    char lines[2 * PIECE_SIZE];
    size_t length = (size_t)snprintf(lines, PIECE_SIZE, "%s~%u~%" PRIu64 "~%u~%c~%.*s~",
                                     writer->nonce, writer->rank, writer->id, writer->pieces_sent++,
                                     is_last ? '.' : '+', (int)size, payload);

    length +=
        (size_t)snprintf(lines + length, PIECE_SIZE - length, "%u~\n", checksum(lines, length));
    /* Each piece is written twice: a launcher that splits the output here and inserts other text
     * spoils only one copy. */
    memcpy(lines + length, lines, length);
    write_all(writer->fd, lines, 2 * length);
}

void stdout_channel_send(struct stdout_writer *writer, const char *const fields[])
{
    char payload[PAYLOAD_SIZE + 1];
    size_t size = 0;

    for (size_t i = 0; fields[i]; i++) {
        const size_t length = strnlen(fields[i], LONGEST_FIELD);

        for (size_t at = 0; at < length + (fields[i + 1] != NULL); at++) {
            const uint8_t byte = at < length ? (uint8_t)fields[i][at] : 0;

            if (size + ESCAPE_SIZE > PAYLOAD_SIZE) {
                send_piece(writer, payload, size, false);
                size = 0;
            }
            if (!byte)
                payload[size++] = ',';
            else if (byte < 0x80 && (isalnum(byte) || strchr("/._-:", byte)))
                payload[size++] = (char)byte;
            else
                size += (size_t)snprintf(payload + size, ESCAPE_SIZE + 1, "%%%02x", byte);
        }
    }
    payload[size] = '\0';
    send_piece(writer, payload, size, true);
}

const char *stdout_channel_node_name(void)
{
    static char own[HOST_NAME_MAX + 1];
    const char *given = getenv("PMIX_HOSTNAME");

    if (!given)
        gethostname(own, sizeof(own) - 1);
    return given ? given : own;
}

bool stdout_channel_send_init(struct stdout_writer *writer, int32_t status)
{
    const char *nspace = getenv("PMIX_NAMESPACE");
    const char *version = getenv("PMIX_VERSION");
    struct text cause = {0};

    if (nspace && !status) {
        stdout_channel_send(writer, (const char *const[]){RECORD_CONNECTED, nspace,
                                                          stdout_channel_node_name(),
                                                          version ? version : "", NULL});
        return true;
    }
    if (nspace)
        text_add_status(&cause, status);
    stdout_channel_send(writer,
                        (const char *const[]){RECORD_UNCONNECTED, text_string(&cause), NULL});
    text_free(&cause);
    return false;
}

static void unescape(char *field)
{
    char *out = field;

    for (const char *in = field; *in; in++) {
        if (*in == '%' && in[1] && in[2]) {
            *out++ = (char)strtoul((const char[]){in[1], in[2], '\0'}, NULL, 16);
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
}

static struct stdout_source *source_of(struct stdout_reader *reader, uint64_t id, uint32_t rank)
{
    for (size_t i = 0; i < reader->source_count; i++) {
        if (reader->sources[i].id == id)
            return &reader->sources[i];
    }
    reader->sources =
        xreallocarray(reader->sources, reader->source_count + 1, sizeof(*reader->sources));
    reader->sources[reader->source_count] = (struct stdout_source){.id = id, .rank = rank};
    return &reader->sources[reader->source_count++];
}

static void take_piece(struct stdout_reader *reader, struct stdout_source *source,
                       uint32_t sequence, char *const parts[])
{
    reader->has_lost_records |= sequence > source->pieces_read;
    if (sequence != source->pieces_read)
        return;
    source->pieces_read++;
    text_add(&source->partial, parts[PAYLOAD]);
    reader->has_lost_records |= source->partial.length > MAX_RECORD_SIZE;
    if (*parts[ENDING] != '.')
        return;

    struct words fields = words_split(text_string(&source->partial), ',');

    text_free(&source->partial);
    for (size_t i = 0; i < fields.count; i++)
        unescape(fields.items[i]);
    reader->on_record(reader->context, source, &fields);
    words_free(&fields);
}

static bool read_piece(struct stdout_reader *reader, const char *start, size_t room)
{
    char *copy = must_have(strndup(start, room < PIECE_SIZE ? room : PIECE_SIZE));
    struct words parts = words_split(copy, '~');
    size_t summed = 0;
    uint64_t id = 0;
    uint32_t rank = 0;
    uint32_t sequence = 0;
    uint32_t sum = 0;

    for (size_t i = 0; i < CHECKSUM && i < parts.count; i++)
        summed += strlen(parts.items[i]) + 1;

    const bool is_whole =
        parts.count > PART_COUNT && parse_u32(parts.items[CHECKSUM], UINT32_MAX, &sum) &&
        sum == checksum(copy, summed) && parse_u32(parts.items[RANK], UINT32_MAX, &rank) &&
        parse_u64(parts.items[WRITER], UINT64_MAX, &id) &&
        parse_u32(parts.items[SEQUENCE], UINT32_MAX, &sequence);

    if (is_whole)
        take_piece(reader, source_of(reader, id, rank), sequence, parts.items);
    words_free(&parts);
    free(copy);
    return is_whole;
}

bool stdout_channel_read(struct stdout_reader *reader, const char *line, size_t size)
{
    const char *end = line + size;
    bool has_piece = false;

    for (const char *at = line; (at = memmem(at, (size_t)(end - at), reader->nonce, NONCE_LENGTH));
         at++)
        has_piece |= read_piece(reader, at, (size_t)(end - at));
    return has_piece;
}

void stdout_reader_free(struct stdout_reader *reader)
{
    for (size_t i = 0; i < reader->source_count; i++)
        text_free(&reader->sources[i].partial);
    free(reader->sources);
}
