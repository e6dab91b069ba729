import { receiveDelivery } from '@/lib/issues/trackers/webhooks/receive-delivery'
import { errorResponse } from '@/lib/web/error-response'
import { readBytes } from '@/lib/web/read-body'

/** A tracker calls this, and its signature is what lets it in. Linear takes no answer but 200. */
export async function POST(
  request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  try {
    const body = Buffer.from(await readBytes(request, 'webhookBytes'))
    const status = await receiveDelivery((await params).id, { headers: request.headers, body })
    return Response.json({ status })
  } catch (error) {
    return errorResponse(error)
  }
}
