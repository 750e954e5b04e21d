package cmdline

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

func TestALimitOfOneCoreIsSeen(t *testing.T) {
	require.False(t, limitedToOneCore(fstest.MapFS{}))
	for group, folder := range map[string]string{"/": "", "/system.slice/warpath.service": "system.slice/warpath.service/"} {
		for limit, one := range map[string]bool{"100000 100000": true, "50000 100000": true, "150000 100000": false, "max 100000": false} {
			root := fstest.MapFS{
				"proc/self/cgroup":                    {Data: []byte("0::" + group + "\n")},
				"sys/fs/cgroup/" + folder + "cpu.max": {Data: []byte(limit + "\n")},
			}
			require.Equal(t, one, limitedToOneCore(root), "%s in %s", limit, group)
		}
	}
}
