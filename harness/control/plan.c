#include "control/plan.h"

#include <stdlib.h>

void library_choice_free(struct library_choice *choice)
{
    free(choice->prefix);
    free(choice->folder);
    free(choice->path);
    free(choice->version);
}

void plan_free(struct plan *plan)
{
    free(plan->program);
    words_free(&plan->argv);
    words_free(&plan->exports);
    rule_list_free(&plan->rules);
    library_choice_free(&plan->server_library);
    library_choice_free(&plan->client_library);
    launcher_free(&plan->launcher);
    defects_free(&plan->defects);
    requirements_free(&plan->requirements);
    free(plan->node_program);
    free(plan->probe);
    free(plan->server_nspace);
    free(plan->command);
}
