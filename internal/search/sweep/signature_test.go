package sweep

import (
	"fmt"
	"hash/fnv"
	"testing"

	"github.com/stretchr/testify/assert"

	"warpath/internal/search/sweep/beam"
)

// The signature is a checksum of the games found and the states searched, and is the
// same for every kernel and processor. A change that is meant to alter the search
// states the new ones here, with the evidence of "warpath bench" in its commit.
func TestSignature(t *testing.T) {
	t.Parallel()
	for _, kernel := range beam.Kernels() {
		for _, test := range []struct {
			cards, attempts int
			want            string
		}{
			{60, 20, "bf42ee4331b5f643"},
			{61, 20, "f2dde06dfe6aab42"},
			{400, 8, "5eca87ea40452786"},
			{401, 8, "62043f1fe79f683b"},
		} {
			t.Run(fmt.Sprintf("%s/cards=%d", kernel, test.cards), func(t *testing.T) {
				t.Parallel()
				s, signature := New(), fnv.New64a()
				s.beam.UseKernel(kernel)
				best, states := improve(t, s, hardDeal(test.cards, 1), test.attempts)
				fmt.Fprintf(signature, "%d %v\n", states, best.Bytes())
				assert.Equal(t, test.want, fmt.Sprintf("%016x", signature.Sum64()))
			})
		}
	}
}
