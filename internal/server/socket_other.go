//go:build !linux

package server

import "net"

func askKernel(_, _ *net.TCPAddr) (uid int, found bool) { return 0, false }

// limitUnsent does nothing here, so a client also earns time for what waits in the kernel's queue.
func limitUnsent(net.Conn, int) {}
