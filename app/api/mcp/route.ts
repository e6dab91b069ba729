import { handleMcpRequest } from '@/lib/mcp/handle-request'

export const POST = handleMcpRequest
