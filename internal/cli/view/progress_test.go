package view

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestBarAppearsOnlyOnLongRuns(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		bar := NewLine(&out)
		bar.ShowBar(0.1, "early")
		time.Sleep(2 * barDelay)
		bar.ShowBar(0.5, "late")
		require.Equal(t, "[###############               ]  50%  late\n", out.String())
	})
}
