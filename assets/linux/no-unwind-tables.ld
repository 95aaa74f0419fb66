/* A release aborts on a panic and has no symbols for a backtrace, so nothing reads these tables.
   Cargo has no profile setting that leaves them out. */
SECTIONS { /DISCARD/ : { *(.eh_frame) } } INSERT AFTER .text;
