#include "host/state/file_watch.h"

#include "unit.h"

static bool start(struct file_watch *watch, const char *sign, int64_t period, int64_t drops)
{
    struct attrs directives = {0};

    attrs_add_number(&directives, sign, PMIX_BOOL, true);
    attrs_add_number(&directives, PMIX_MONITOR_FILE_CHECK_TIME, PMIX_UINT32, period);
    attrs_add_number(&directives, PMIX_MONITOR_FILE_DROPS, PMIX_UINT32, drops);

    const bool started = file_watch_start(watch, &directives, &(struct stat){0});

    attrs_free(&directives);
    return started;
}

/* Before each sample the file grows, shrinks, is accessed, is modified, or none of these. */
static const struct {
    const char *sign;
    int64_t drops;
    const char *changes;
    const char *alerts;
} lives[] = {
    {PMIX_MONITOR_FILE_SIZE, 0, "gg..g.", "--!--!"},
    {PMIX_MONITOR_FILE_SIZE, 2, "..g....", "-----!-"},
    {PMIX_MONITOR_FILE_SIZE, 0, "gsgagm", "-!-!-!"},
    {PMIX_MONITOR_FILE_ACCESS, 0, "aamag", "--!-!"},
    {PMIX_MONITOR_FILE_MODIFY, 0, "mmamg", "--!-!"},
};

START_TEST(each_stall_is_reported_once)
{
    struct file_watch watch;
    struct stat file = {0};
    struct text alerts = {0};

    ck_assert(start(&watch, lives[_i].sign, 1, lives[_i].drops));
    for (const char *change = lives[_i].changes; *change; change++) {
        file.st_size += (*change == 'g') - (*change == 's');
        file.st_atim.tv_sec += *change == 'a';
        file.st_mtim.tv_nsec += *change == 'm';
        text_add(&alerts, file_watch_sample(&watch, &file) ? "!" : "-");
    }
    ASSERT_TEXT(&alerts, lives[_i].alerts);
}

START_TEST(a_watch_needs_a_period_and_a_sign)
{
    struct file_watch watch;

    ck_assert(!start(&watch, PMIX_MONITOR_FILE_SIZE, 0, 0));
    ck_assert(!start(&watch, PMIX_MONITOR_APP_CONTROL, 1, 0));
}

SUITE(file_watch)
{
    ADD_TABLE_TEST(each_stall_is_reported_once, lives);
    tcase_add_test(tests, a_watch_needs_a_period_and_a_sign);
}
