#include "task_arena.h"
