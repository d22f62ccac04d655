#pragma once

/* The man page, made from the command table. The caller frees it. */
char *manual_page_write(void);
