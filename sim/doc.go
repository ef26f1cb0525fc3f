// Package sim is the discrete-event kernel and the vocabulary that every model shares: time, timers, random
// streams, and the declarations of settings, actions and metrics. It reads no clock and does no I/O, so a run is a
// function of its scenario alone.
//
// Programs use package scenario. It is not for use outside pipebook.
package sim
