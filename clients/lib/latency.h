/* libpmix leaves Nagle's algorithm on, so the second of two messages in a row waits some 40 ms for
 * an acknowledgement. Checks cause such pairs all the time, to order events without sleeping. */
#pragma once

/* Sets TCP_NODELAY on this rank's socket to its server. Call it after PMIx_Init. */
void latency_send_at_once(void);

/* Acknowledges the server's last reply now, so that its next one leaves at once. */
void latency_acknowledge(void);
