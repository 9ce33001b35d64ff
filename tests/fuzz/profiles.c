/* Host profiles. A refusal names the file, and what is accepted can be given to a node. */
#include "target.h"

#include "catalog/profile_file.h"
#include "rule/rule.h"

static void require_usable(const struct profile_file *file, uint32_t release)
{
    struct host_profile profile;
    struct rule_list answers = {0};
    struct error error;

    profile_file_resolve(file, release, "5.0.8", &profile);
    PROMISE(profile_is_set(&profile));
    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++)
        PROMISE(profile.slots[callback].use == SLOT_EMPTY ||
                rule_list_add(&answers, profile.slots[callback].rule, &error));
    for (uint32_t i = 0; i < profile.key_count; i++)
        PROMISE(*profile.keys[i].key);
    rule_list_free(&answers);
    profile_free(&profile);
}

static bool read_profile(const struct text *input)
{
    const char *path = file_holding(input);
    struct error error = {""};
    struct profile_file file;
    const bool valid = profile_file_load(&file, path, &error);

    PROMISE(valid || starts_with(error.text, path));
    if (valid)
        require_usable(&file, 0);
    for (uint32_t release = 0; valid && (release = profile_file_next_change(&file, release));)
        require_usable(&file, release);
    profile_file_free(&file);
    return valid;
}

static void add_profiles(struct samples *samples)
{
    static const char *const profiles[] = {
        "name: Mine\nlauncher: srun\nreleases: [22.05.0 to 22.05.11, 23.02.1]\nsources: a file\n"
        "habits: [ends-job-on-event]\nhost-names: 'n{nn}.x'\nslots:\n  fence: ok\n  abort:\n"
        "  publish: refuse(PMIX_ERR_NOT_SUPPORTED)\nserver:\n  PMIX_USERID:\njob:\n  "
        "PMIX_JOB_SIZE:\n"
        "  PMIX_PROC_MAP: {type: PMIX_STRING}\n  my.key: {value: 3, type: PMIX_INT}\n"
        "changes:\n  - releases: 22.05.3 on\n    built-with: 5.0.0 on\n    job: {my.key: absent}\n",
        "name: Small\nneeds-pmix: 4.2.4 on\nprocess:\n  PMIX_RANK:\n"
        "  PMIX_APP_RANK: {like: PMIX_LOCAL_RANK, only: local}\nnode:\n  PMIX_HOSTNAME:\n"};

    samples_add_strings(samples, profiles, COUNT_OF(profiles));
}

const struct target profiles_target = {"profiles", read_profile, add_profiles, mutate_lines};
