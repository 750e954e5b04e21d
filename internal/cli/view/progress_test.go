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
		bar := NewBar(&out)
		bar.Update(0.1, "early")
		time.Sleep(2 * barDelay)
		bar.Update(0.5, "late")
		require.Equal(t, "[###############               ]  50%  late\n", out.String())
	})
}
