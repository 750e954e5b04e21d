package server

import (
	"encoding/binary"
	"net"

	"golang.org/x/sys/unix"
)

// The request and the reply of sock_diag(7), each after a netlink header. The ports
// and addresses are in network order, and the other numbers in the machine's.
type (
	socketID struct {
		LocalPort, RemotePort [2]byte
		Local, Remote         [16]byte
		Interface             uint32
		Cookie                uint64
	}
	diagRequest struct {
		Header                 unix.NlMsghdr
		Family, Protocol, _, _ uint8
		States                 uint32
		ID                     socketID
	}
	diagReply struct {
		Header     unix.NlMsghdr
		_          [4]uint8
		ID         socketID
		_          [3]uint32
		UID, Inode uint32
	}
)

// askKernel is a socketOwner that asks for the one socket. Not every kernel answers.
func askKernel(local, remote *net.TCPAddr) (uid int, found bool) {
	request := diagRequest{Family: unix.AF_INET6, Protocol: unix.IPPROTO_TCP, States: ^uint32(0), ID: socketID{Cookie: ^uint64(0)}}
	request.Header = unix.NlMsghdr{Len: uint32(binary.Size(request)), Type: unix.SOCK_DIAG_BY_FAMILY, Flags: unix.NLM_F_REQUEST}
	from, to := local.IP, remote.IP
	if from.To4() != nil {
		request.Family, from, to = unix.AF_INET, from.To4(), to.To4()
	}
	copy(request.ID.Local[:], from)
	copy(request.ID.Remote[:], to)
	binary.BigEndian.PutUint16(request.ID.LocalPort[:], uint16(local.Port))
	binary.BigEndian.PutUint16(request.ID.RemotePort[:], uint16(remote.Port))

	fd, err := unix.Socket(unix.AF_NETLINK, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, unix.NETLINK_SOCK_DIAG)
	if err != nil {
		return 0, false
	}
	defer unix.Close(fd)
	data, _ := binary.Append(make([]byte, 0, 1<<10), binary.NativeEndian, request) // it has a fixed size
	if unix.Sendto(fd, data, 0, &unix.SockaddrNetlink{Family: unix.AF_NETLINK}) != nil {
		return 0, false
	}
	var reply diagReply
	n, _, err := unix.Recvfrom(fd, data[:cap(data)], unix.MSG_DONTWAIT) // the kernel answers within the send
	if err == nil {
		_, err = binary.Decode(data[:n], binary.NativeEndian, &reply)
	}
	// If there is no such connection, the kernel answers with any listener on its port.
	return int(reply.UID), err == nil && reply.Header.Type == unix.SOCK_DIAG_BY_FAMILY && reply.ID.RemotePort == request.ID.RemotePort && reply.Inode != 0
}

// limitUnsent keeps the kernel from queueing megabytes that the client has not asked
// for, so that a write follows the client's progress. It does not limit what is in flight.
func limitUnsent(conn net.Conn, bytes int) {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return
	}
	// If this fails, a client that stops reading is only noticed later.
	if raw, err := tcp.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_NOTSENT_LOWAT, bytes) })
	}
}
