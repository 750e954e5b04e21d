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
			{60, 20, "a37eecef3eb35f4f"},
			{61, 20, "8f1c4b46eaf993d6"},
			{400, 8, "4164462e30e986ae"},
			{401, 8, "c5353908930b291f"},
			{6000, 5, "25e96fb556b7cda5"},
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
