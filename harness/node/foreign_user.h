/* Turning away another user's tool without the library's help. */
#pragma once

/* Library thread. Ends each connection that the library has yet to admit, unless a process of our
 * own user holds its other end. */
void foreign_user_hang_up(void);
