import { handleApiRequest } from '@/lib/api/handle-request'

// Every method, so that a wrong one gets the API's own error.
export const GET = handleApiRequest
export const POST = handleApiRequest
export const PATCH = handleApiRequest
export const PUT = handleApiRequest
export const DELETE = handleApiRequest
