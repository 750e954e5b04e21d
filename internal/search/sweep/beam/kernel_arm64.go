//go:build !purego

package beam

func init() {
	runnable = append(runnable, kernels{
		name: "neon",
		even: kernel{expandEvenNEON, inheritEvenNEON, copyForksNEON, commitEvenNEON, nil},
		odd:  kernel{expandOddNEON, inheritOddNEON, copyForksNEON, commitOddNEON, siftNEON},
	})
}

func expandEvenNEON(k *lanes)
func expandOddNEON(k *lanes)
func inheritEvenNEON(k *lanes)
func inheritOddNEON(k *lanes)
func copyForksNEON(k *lanes)
func commitEvenNEON(k *lanes)
func commitOddNEON(k *lanes)
func siftNEON(k *lanes, meetings *list)
