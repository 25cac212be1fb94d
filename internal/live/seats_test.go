package live

import (
	"fmt"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/drawhall/drawhall/internal/fault"
)

// fill connects from an address until it is refused.
func (b *board) fill(t *testing.T, address func(n int) string) (seated []*spectator) {
	for {
		s, err := b.connectFrom(netip.MustParseAddr(address(len(seated))), b.feed())
		if slices.Equal(fault.Codes(err), []string{"live.full"}) {
			return seated
		}
		if err != nil {
			t.Fatal(err)
		}
		seated = append(seated, s.listen())
		synctest.Wait()
	}
}

func TestOneAddressLeavesRoomForOthers(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board) {
		b.SetLimit(100)
		first := b.fill(t, func(n int) string { return fmt.Sprintf("2001:db8::%x", n) })
		if len(first) != 90 {
			t.Errorf("one network has %d of 100 streams", len(first))
		}
		hall := b.fill(t, func(int) string { return "192.0.2.1" })
		if len(hall) != 50 || b.Streams() != 100 {
			t.Errorf("a hall that comes later has %d of %d streams", len(hall), b.Streams())
		}
		first[49].expect(t, "a0 b0")
		first[50].expect(t, "a0 b0 end")
	})
}

func TestAFullServerOfSingleVisitorsEndsNobodysStream(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board) {
		b.SetLimit(20)
		seated := b.fill(t, func(n int) string { return fmt.Sprintf("192.0.2.%d", n) })
		if len(seated) != 20 {
			t.Errorf("%d of 20 have a stream", len(seated))
		}
		for _, s := range seated {
			s.expect(t, "a0 b0")
		}
	})
}
