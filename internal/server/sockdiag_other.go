//go:build !linux

package server

import "net"

func askKernel(_, _ *net.TCPAddr) (uid int, found bool) { return 0, false }
