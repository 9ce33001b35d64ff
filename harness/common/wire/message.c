#include "wire/message.h"

static void codec_configure(struct codec *codec, struct msg_configure *configure)
{
    codec_u32(codec, &configure->node);
    codec_u32(codec, &configure->session_id);
    codec_i32(codec, &configure->call_board);
    codec_string(codec, &configure->server_nspace);
    codec_string(codec, &configure->scratch);
    codec_string(codec, &configure->placement);
    codec_words(codec, &configure->rules);
    codec_u64(codec, &configure->seed);
    codec_i64(codec, &configure->grace);
    codec_bool(codec, &configure->shows_output);
    codec_bool(codec, &configure->keeps_empty_logs);
    codec_bool(codec, &configure->local_fence_shortcut);
    codec_bool(codec, &configure->host_monitors);
    codec_bool(codec, &configure->uses_syslog);
    codec_bool(codec, &configure->takes_shortcuts);
    codec_u32(codec, &configure->absent.ranks);
    codec_u32(codec, &configure->absent.nodes);
    codec_profile(codec, &configure->profile);
}

static void codec_upcall(struct codec *codec, struct msg_upcall *upcall)
{
    upcall->callback = codec_bounded(codec, upcall->callback, CALLBACK_COUNT);
    codec_i64(codec, &upcall->time);
    codec_u32(codec, &upcall->rule);
    codec_u32(codec, &upcall->step);
    codec_string(codec, &upcall->arguments);
}

static void codec_upcall_ended(struct codec *codec, struct msg_upcall_ended *ended)
{
    ended->ending = codec_bounded(codec, ended->ending, UPCALL_ENDING_COUNT);
    codec_i64(codec, &ended->time);
    codec_i32(codec, &ended->status);
    codec_u64(codec, &ended->payload_size);
}

static void codec_request(struct codec *codec, struct msg_request *request)
{
    request->callback = codec_bounded(codec, request->callback, CALLBACK_COUNT);
    codec_i64(codec, &request->timeout);
    codec_attrs(codec, &request->arguments);
    codec_attrs(codec, &request->directives);
}

void codec_message(struct codec *codec, struct message *message)
{
    message->type = codec_bounded(codec, message->type, MSG_TYPE_COUNT);
    codec_u32(codec, &message->job);
    codec_u32(codec, &message->rank);
    codec_u64(codec, &message->id);
    switch (message->type) {
    case MSG_CONFIGURE:
        codec_configure(codec, &message->configure);
        break;
    case MSG_PREPARE_JOB:
    case MSG_REGISTER_JOB:
        codec_job_spec(codec, &message->description.spec);
        codec_bytes(codec, &message->description.setup);
        break;
    case MSG_JOB_REGISTERED:
        codec_i64(codec, &message->cost.micros);
        codec_i64(codec, &message->cost.kibibytes);
        break;
    case MSG_STOP_RANKS:
        codec_ranks(codec, &message->ranks);
        break;
    case MSG_RANK_STARTED:
        codec_i32(codec, &message->pid);
        break;
    case MSG_UPCALL:
        codec_upcall(codec, &message->upcall);
        break;
    case MSG_UPCALL_ENDED:
        codec_upcall_ended(codec, &message->upcall_ended);
        break;
    case MSG_REQUEST:
        codec_request(codec, &message->request);
        break;
    case MSG_NODE_COMMAND:
    case MSG_NODE_NOTICE:
        codec_string(codec, &message->command.name);
        codec_attrs(codec, &message->command.arguments);
        break;
    case MSG_ANSWER:
    case MSG_NODE_COMMAND_DONE:
    case MSG_JOB_PREPARED:
        codec_i32(codec, &message->answer.status);
        codec_bytes(codec, &message->answer.data);
        codec_attrs(codec, &message->answer.results);
        break;
    case MSG_TELL_RANK:
    case MSG_RANK_RECORD:
        codec_bytes(codec, &message->line);
        break;
    case MSG_RELEASE_HOLD:
        codec_string(codec, &message->hold);
        break;
    case MSG_LOADED:
        codec_string(codec, &message->loaded.version);
        codec_string(codec, &message->loaded.path);
        codec_string(codec, &message->loaded.layout);
        break;
    case MSG_RANK_ENDED:
        codec_i32(codec, &message->ended.wait_status);
        codec_bool(codec, &message->ended.stopped);
        break;
    case MSG_RANK_OUTPUT:
        message->output.stream = codec_bounded(codec, message->output.stream, STREAM_COUNT);
        codec_bytes(codec, &message->output.line);
        break;
    case MSG_RANK_UNSTARTED:
    case MSG_WARNING:
    case MSG_TROUBLE:
        message->trouble.blame = codec_bounded(codec, message->trouble.blame, BLAME_COUNT);
        codec_string(codec, &message->trouble.text);
        break;
    default:
        break;
    }
}

const char *stream_name(enum stream stream)
{
    return stream == STREAM_STDOUT ? "stdout" : "stderr";
}

char *rank_log_path(const char *folder, uint32_t rank, enum stream stream)
{
    return xasprintf("%s/rank-%u.%s", folder, rank, stream_name(stream));
}
